package dev.tufa.duckdb.documents;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.fontbox.FontBoxFont;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.font.CIDFontMapping;
import org.apache.pdfbox.pdmodel.font.FontMapper;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.pdmodel.font.FontMapping;
import org.apache.pdfbox.pdmodel.font.PDCIDSystemInfo;
import org.apache.pdfbox.pdmodel.font.PDFontDescriptor;

/**
 * Stands PDFBox's own font in for any that a PDF lacks, since text needs no glyphs. PDFBox would
 * read all the system's fonts and write a list of them to the home folder. It has one mapper for
 * the whole process, so other threads, which are the application's, keep the one that they had.
 */
final class NoSystemFonts implements FontMapper {
  private static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";
  private static final ThreadLocal<Boolean> READING = ThreadLocal.withInitial(() -> false);

  static {
    FontMappers.set(new NoSystemFonts(FontMappers.instance()));
  }

  private final FontMapper usual;
  private final TrueTypeFont font;

  private NoSystemFonts(FontMapper usual) {
    this.usual = usual;
    try (InputStream bytes = FontMapper.class.getResourceAsStream(FONT)) {
      this.font = new TTFParser().parse(new RandomAccessReadBuffer(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Closeable onThisThread() {
    READING.set(true);
    return READING::remove;
  }

  @Override
  public FontMapping<TrueTypeFont> getTrueTypeFont(String name, PDFontDescriptor descriptor) {
    return READING.get() ? new FontMapping<>(font, true) : usual.getTrueTypeFont(name, descriptor);
  }

  @Override
  public FontMapping<FontBoxFont> getFontBoxFont(String name, PDFontDescriptor descriptor) {
    return READING.get() ? new FontMapping<>(font, true) : usual.getFontBoxFont(name, descriptor);
  }

  @Override
  public CIDFontMapping getCIDFont(
      String name, PDFontDescriptor descriptor, PDCIDSystemInfo system) {
    return READING.get()
        ? new CIDFontMapping(null, font, true)
        : usual.getCIDFont(name, descriptor, system);
  }
}
