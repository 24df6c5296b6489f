package dev.faultline.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.common.Text;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A decoded path and its parameters. An empty parameter, as a form sends it, counts as absent. */
public record Request(String path, Map<String, List<String>> parameters) {
  private static final int MAX_CHARS = 32 * 1024;
  private static final int MAX_NUMBER = 999_999_999;

  public static Request of(URI uri) {
    if (uri.toString().length() > MAX_CHARS) {
      throw new Problem(
          414, "This address is too long", "Keep it under " + MAX_CHARS + " characters.");
    }
    Map<String, List<String>> parameters = new HashMap<>();
    for (String pair : Objects.requireNonNullElse(uri.getRawQuery(), "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2 && !parts[1].isEmpty()) {
        parameters
            .computeIfAbsent(URLDecoder.decode(parts[0], UTF_8), name -> new ArrayList<>())
            .add(URLDecoder.decode(parts[1], UTF_8));
      }
    }
    return new Request(Objects.requireNonNullElse(uri.getPath(), ""), Map.copyOf(parameters));
  }

  /** Reads a parameter that takes one value. A second is refused, rather than one being dropped. */
  public @Nullable String get(String name) {
    List<String> values = all(name);
    if (values.size() > 1) {
      throw Problem.badRequest(name + " takes one value; give it once");
    }
    return values.isEmpty() ? null : values.get(0);
  }

  public List<String> all(String name) {
    return List.copyOf(parameters.getOrDefault(name, List.of()));
  }

  /** Reads a number from 1 to {@code most}. */
  public int number(String name, int usual, int most) {
    String text = Objects.requireNonNullElse(get(name), Integer.toString(usual));
    int number = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (number < 1 || number > most) {
      throw Problem.badRequest(
          "%s needs a number from 1 to %d, not '%s'".formatted(name, most, Text.clip(text, 40)));
    }
    return number;
  }

  /** Reads a line's number. */
  public long line(String name, int usual) {
    return number(name, usual, MAX_NUMBER);
  }

  public boolean flag(String name) {
    String text = Objects.requireNonNullElse(get(name), "false");
    if (!List.of("true", "false").contains(text)) {
      throw Problem.badRequest(
          "%s can be true or false, not '%s'".formatted(name, Text.clip(text, 40)));
    }
    return text.equals("true");
  }

  /** Refuses other parameters, since a misspelt filter would silently match everything. */
  public void allowOnly(List<String> names) {
    for (String name : parameters.keySet()) {
      if (!names.contains(name)) {
        throw Problem.badRequest(
            "there is no parameter '%s'; use %s"
                .formatted(Text.clip(name, 40), String.join(", ", names)));
      }
    }
  }
}
