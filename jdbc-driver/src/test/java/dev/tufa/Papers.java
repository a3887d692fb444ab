package dev.tufa;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;

/** Writes small documents. */
final class Papers {
  static final String SCAN = "a picture";
  static final String BLANK = "";

  private Papers() {}

  static void pdf(Path file, String... pages) throws IOException {
    try (PDDocument document = document(pages)) {
      document.save(file.toFile());
    }
  }

  /** With an empty password anyone can open it, as most "protected" files are. */
  static void encryptedPdf(Path file, String password, String page) throws IOException {
    try (PDDocument document = document(page)) {
      document.protect(new StandardProtectionPolicy("owner", password, new AccessPermission()));
      document.save(file.toFile());
    }
  }

  static void docx(Path file, String prolog, String body) throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("word/document.xml"));
      zip.write(
          (prolog
                  + "<w:document xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'><w:body>"
                  + body
                  + "</w:body></w:document>")
              .getBytes(UTF_8));
    }
  }

  private static PDDocument document(String... pages) throws IOException {
    var document = new PDDocument();
    for (String text : pages) {
      var page = new PDPage();
      document.addPage(page);
      page.setResources(new PDResources());
      if (text.equals(SCAN)) {
        page.getResources().add(new PDImageXObject(document));
      } else if (!text.equals(BLANK)) {
        // A PDFont would have PDFBox search the system's fonts.
        var font = new COSDictionary();
        font.setItem(COSName.TYPE, COSName.FONT);
        font.setItem(COSName.SUBTYPE, COSName.TYPE1);
        font.setName(COSName.BASE_FONT, "Helvetica");
        var fonts = new COSDictionary();
        fonts.setItem("F", font);
        page.getResources().getCOSObject().setItem(COSName.FONT, fonts);
        String content = "BT /F 12 Tf 72 700 Td (" + text + ") Tj ET";
        page.setContents(new PDStream(document, new ByteArrayInputStream(content.getBytes(UTF_8))));
      }
    }
    return document;
  }
}
