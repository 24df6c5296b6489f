package dev.faultline.diagnosis.kernel;

import dev.faultline.schemas.Killer;
import dev.faultline.schemas.OomKill;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the one line that FreeBSD's kernel prints when it kills for want of memory. */
final class BsdKills {
  /** It kills for other reasons too, in the same words. Releases before 12 name no jail. */
  private static final Pattern KILLED =
      Pattern.compile(
          "(?:\\[\\d{1,10}] )?pid (\\d{1,9}) \\(([^)]{1,32})\\),(?: jid \\d{1,9},)? uid \\d{1,10}, was killed: "
              + "(?:failed to reclaim memory|out of swap space|a thread waited too long to allocate)");

  private BsdKills() {}

  /** Whether the text ends where it could still become such a line. */
  static boolean isCutShort(String text) {
    Matcher line = KILLED.matcher(text);
    return !line.lookingAt() && line.hitEnd() && text.contains("pid");
  }

  static @Nullable OomKill read(Message message) {
    Matcher line = KILLED.matcher(message.text());
    return line.lookingAt()
        ? message
            .toKill(Killer.GLOBAL)
            .setPid(Integer.valueOf(line.group(1)))
            .setVictim(line.group(2))
            .build()
        : null;
  }
}
