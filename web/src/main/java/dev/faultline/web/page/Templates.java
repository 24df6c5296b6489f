package dev.faultline.web.page;

import dev.faultline.common.Text;
import dev.faultline.web.http.Response;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateOutput;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.StringOutput;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fills the templates in {@code src/main/jte}. */
final class Templates {
  private static final TemplateEngine ENGINE =
      TemplateEngine.createPrecompiled(
          null,
          ContentType.Html,
          Templates.class.getClassLoader(),
          Templates.class.getPackageName());

  private Templates() {}

  static Response render(int status, String template, Object page) {
    var html = new StringOutput();
    ENGINE.render(template + ".jte", page, new PlainText(html));
    return Response.html(status, html.toString());
  }

  /** Escaping alone would let a log reverse the text around it, or hide a part of itself. */
  private static final class PlainText extends OwaspHtmlTemplateOutput {
    PlainText(TemplateOutput output) {
      super(output);
    }

    @Override
    public void writeUserContent(@Nullable String value) {
      if (value != null) {
        // Tabs stay, or a compiler's caret would point at the wrong column.
        super.writeUserContent(
            Arrays.stream(value.split("\t", -1))
                .map(Text::printable)
                .collect(Collectors.joining("\t")));
      }
    }
  }
}
