package dev.tufa.duckdb.documents;

import com.google.common.collect.ImmutableSet;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The text of a .docx file, with its tracked changes accepted: the body, and then the notes. */
final class WordText {
  private static final int MOST_UNPACKED_MEGABYTES = 200;

  /** Deleted and moved text, a text box's copy for older programs, and a paragraph's tab stops. */
  private static final ImmutableSet<String> UNSEEN =
      ImmutableSet.of("del", "moveFrom", "Fallback", "pPr");

  private final StringBuilder text = new StringBuilder();

  private WordText() {}

  static String of(Path file) throws IOException {
    var reader = new WordText();
    try (var zip = new ZipFile(file.toFile())) {
      for (String kind : List.of("document", "footnotes", "endnotes")) {
        // Word for the web calls its body document2.xml.
        for (ZipEntry part :
            zip.stream()
                .filter(each -> each.getName().matches("word/" + kind + "\\d*\\.xml"))
                .toList()) {
          reader.read(zip, part);
        }
      }
    } catch (ZipException | XMLStreamException e) {
      throw new Unreadable(
          "It is encrypted or damaged. Open it in Word, and save a copy without a password.");
    }
    return reader.text.toString();
  }

  private void read(ZipFile zip, ZipEntry part) throws IOException, XMLStreamException {
    if (part.getSize() > MOST_UNPACKED_MEGABYTES * 1_000_000L) {
      throw new Unreadable(
          "Its text unpacks to more than %s MB. Split it.".formatted(MOST_UNPACKED_MEGABYTES));
    }
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try (InputStream bytes = ByteStreams.limit(zip.getInputStream(part), part.getSize())) {
      XMLStreamReader xml = factory.createXMLStreamReader(bytes);
      int unseenDepth = 0;
      boolean inText = false;
      while (xml.hasNext()) {
        xml.next();
        if (xml.isStartElement() && (unseenDepth > 0 || UNSEEN.contains(xml.getLocalName()))) {
          unseenDepth++;
        } else if (unseenDepth > 0) {
          unseenDepth -= xml.isEndElement() ? 1 : 0;
        } else if (xml.isStartElement()) {
          inText = xml.getLocalName().equals("t");
        } else if (xml.isEndElement()) {
          inText = false;
          end(xml.getLocalName());
        } else if (inText && xml.isCharacters()) {
          text.append(xml.getText());
        }
        Content.checkLength(text.length());
      }
    }
  }

  private void end(String element) {
    switch (element) {
      case "p", "br", "cr" -> text.append('\n');
      case "tab" -> text.append('\t');
      case "noBreakHyphen" -> text.append('-');
      // A table's row stays on one line.
      case "tc" -> replaceLast('\t');
      case "tr" -> replaceLast('\n');
      default -> {}
    }
  }

  private void replaceLast(char separator) {
    if (!text.isEmpty() && Character.isWhitespace(text.charAt(text.length() - 1))) {
      text.setCharAt(text.length() - 1, separator);
    }
  }
}
