package dev.tufa.duckdb.documents;

import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;

/** The text of a web page, with a line for each block and no scripts or styles. */
final class HtmlText implements NodeVisitor {
  private final StringBuilder text = new StringBuilder();

  private HtmlText() {}

  static String of(Path file) throws IOException {
    var reader = new HtmlText();
    Jsoup.parse(file).traverse(reader);
    return reader.text.toString().replaceAll("(?<!\\s)\\s*\\n\\s*", "\n");
  }

  @Override
  public void head(Node node, int depth) {
    if (node instanceof TextNode words) {
      text.append(words.text());
    } else if (node instanceof Element element && !isCell(element)) {
      text.append(element.isBlock() || element.nameIs("br") ? "\n" : "");
    }
  }

  @Override
  public void tail(Node node, int depth) {
    if (node instanceof Element element && element.isBlock()) {
      text.append(isCell(element) ? '\t' : '\n');
    }
  }

  private static boolean isCell(Element element) {
    return element.nameIs("td") || element.nameIs("th");
  }
}
