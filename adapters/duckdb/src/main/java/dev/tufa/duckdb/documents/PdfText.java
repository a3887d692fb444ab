package dev.tufa.duckdb.documents;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Figures;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;

/** The text of each page of a PDF. */
final class PdfText extends PDFTextStripper {
  private static final int MOST_PAGES = 10_000;
  private static final int MOST_GLYPHS_ON_PAGE = 200_000;
  private static final String ENCRYPTED =
      "It is encrypted. Save a copy that opens without a password.";

  private final Cancellation cancellation;
  private final StringWriter written = new StringWriter();
  private final Map<Integer, String> texts = new HashMap<>();
  private long length;
  private long glyphs;

  private PdfText(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  @SuppressWarnings("try") // The fonts only have to be kept out meanwhile.
  static List<Content.Page> pages(Path file, Cancellation cancellation) throws IOException {
    try (var fonts = NoSystemFonts.onThisThread();
        PDDocument document = Loader.loadPDF(file.toFile())) {
      if (document.getNumberOfPages() > MOST_PAGES) {
        throw new Unreadable(
            "It has %s, and a document may have at most %s. Split it."
                .formatted(
                    Figures.count(document.getNumberOfPages(), "page"), Figures.count(MOST_PAGES)));
      }
      return new PdfText(cancellation).read(document);
    } catch (InvalidPasswordException | NoClassDefFoundError e) {
      // For a file that is locked with a certificate, PDFBox looks for a library that Tufa lacks.
      throw new Unreadable(ENCRYPTED);
    }
  }

  private List<Content.Page> read(PDDocument pdf) throws IOException {
    writeText(pdf, written);
    List<Content.Page> pages = new ArrayList<>();
    for (PDPage page : pdf.getPages()) {
      PDResources resources = page.getResources();
      boolean hasPicture = resources != null && resources.getXObjectNames().iterator().hasNext();
      // PDFBox skips a page with no content, which must still take its number.
      pages.add(Content.Page.of(texts.getOrDefault(pages.size() + 1, ""), hasPicture));
    }
    return pages;
  }

  /** A page is held whole before it is written, so a huge one must be stopped here. */
  @Override
  protected void showGlyph(Matrix place, PDFont font, int code, Vector displacement)
      throws IOException {
    if (++glyphs > MOST_GLYPHS_ON_PAGE) {
      throw new Unreadable(
          "A page may have at most %s, and one has more."
              .formatted(Figures.count(MOST_GLYPHS_ON_PAGE, "character")));
    }
    super.showGlyph(place, font, code, displacement);
  }

  @Override
  protected void endPage(PDPage page) throws IOException {
    cancellation.check();
    length += written.getBuffer().length() + 2;
    Content.checkLength(length);
    texts.put(getCurrentPageNo(), written.toString());
    written.getBuffer().setLength(0);
    glyphs = 0;
  }
}
