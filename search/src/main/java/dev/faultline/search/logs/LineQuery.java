package dev.faultline.search.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch._types.query_dsl.QueryBuilders;
import dev.faultline.common.Text;
import dev.faultline.common.UserError;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.search.aggregation.Where;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Words that must all be on one line, in any order and case. No character is an operator. */
final class LineQuery {
  private static final int MAX_CHARS = 4_000;

  /** Any of a line's terms will do to narrow a search, and Elasticsearch limits their number. */
  private static final int MAX_TERMS = 32;

  /** Too many terms start with less for it to narrow anything. */
  private static final int LEAST_PREFIX = 3;

  private static final int SHOWN_CHARS = 300;
  private static final int SHOWN_BEFORE = 100;
  private static final Pattern SPACE = Pattern.compile("(?U)[\\s\\p{Cc}]+");

  private final List<String> words;

  LineQuery(String text) {
    if (text.length() > MAX_CHARS) {
      throw UserError.usage("the query is too long; give at most " + MAX_CHARS + " characters");
    }
    String plain = Escapes.plain(UTF_8.encode(text)).strip();
    if (plain.contains("\n")) {
      throw UserError.usage("logs are searched line by line; give the words of one line");
    }
    words =
        SPACE
            .splitAsStream(Terms.fold(plain))
            .filter(word -> !word.isEmpty())
            .distinct()
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
    if (words.isEmpty()) {
      throw UserError.usage("give the words to find in the logs");
    }
  }

  /** Matches every page that has such a line, and some that do not. */
  Query pages() {
    List<Query> terms = new ArrayList<>(List.of(LogDocuments.PAGES));
    for (String word : words) {
      int i = 0;
      while (i < word.length() && terms.size() <= MAX_TERMS) {
        if (!Terms.isIndexed(word.charAt(i))) {
          i++;
          continue;
        }
        int end = Terms.endOfRun(word, i, word.length());
        String term = word.substring(i, Math.min(end, i + Terms.MAX_CHARS));
        boolean fraction = i > 0 && word.charAt(i - 1) == '.' && end == word.length();
        if (Terms.endsTime(fraction && !term.endsWith("z") ? term + "z" : term)) {
          // It is not indexed, so only the lines can tell.
        } else if (end < word.length() || !Terms.isSpaced(word.charAt(i))) {
          terms.add(Where.is(LogDocuments.TERMS, term));
        } else if (term.length() >= LEAST_PREFIX) {
          // In the log, the run may go on past the word's end.
          terms.add(QueryBuilders.prefix(start -> start.field(LogDocuments.TERMS).value(term)));
        }
        i = end;
      }
    }
    return Where.allOf(terms.toArray(Query[]::new));
  }

  List<FoundLine> linesIn(LogPage page) {
    String text = Escapes.plain(page.getData());
    String folded = Terms.fold(text);
    List<FoundLine> found = new ArrayList<>();
    long number = page.getFirstLine();
    for (int start = 0; start < text.length(); number++) {
      int newline = text.indexOf('\n', start);
      int end = newline < 0 ? text.length() : newline;
      String line = text.substring(start, end);
      String lower = folded.substring(start, end);
      if (words.stream().allMatch(word -> place(word, line, lower) >= 0)) {
        String shown = around(line, place(words.get(0), line, lower));
        found.add(new FoundLine(page.getSourceId(), number, shown));
      }
      start = end + 1;
    }
    return found;
  }

  private static int place(String word, String line, String folded) {
    int at = folded.indexOf(word);
    while (at >= 0 && !(Terms.startsAt(line, at) && Terms.endsAt(line, at + word.length()))) {
      at = folded.indexOf(word, at + 1);
    }
    return at;
  }

  private static String around(String line, int place) {
    boolean cut = line.length() > SHOWN_CHARS && place > SHOWN_BEFORE;
    String rest =
        cut ? "…" + line.substring(line.offsetByCodePoints(place, -SHOWN_BEFORE / 2)) : line;
    return Text.printable(Text.clip(rest, SHOWN_CHARS)).strip();
  }
}
