package dev.tufa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentsTest {
  @TempDir Path root;
  private Path data;
  private Path papers;
  private Tufa tufa;

  @BeforeEach
  void open() throws Exception {
    data = root.resolve("data");
    papers = Files.createDirectories(data.resolve("papers"));
    Files.writeString(data.resolve("notes.csv"), "id\n1\n");
    tufa = Tufa.builder().source("shop", data).llm(new ScriptedLlm()).build();
  }

  @AfterEach
  void close() throws Exception {
    tufa.close();
  }

  private List<String> rows(String sql) throws SQLException {
    return Queries.rows(tufa, sql);
  }

  @Test
  void eachTypeGivesItsText() throws Exception {
    Papers.pdf(Files.createDirectory(papers.resolve("old")).resolve("a.PDF"), "One", "Two");
    Papers.encryptedPdf(papers.resolve("b.pdf"), "", "Open to all");
    Papers.docx(
        papers.resolve("c.docx"),
        "",
        """
        <w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Ter</w:t></w:r><w:r><w:t>ms &amp; more</w:t></w:r>
        <w:del><w:r><w:delText>gone</w:delText></w:r></w:del></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>a</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>b</w:t></w:r></w:p></w:tc></w:tr></w:tbl>""");
    Files.writeString(
        papers.resolve("d.html"),
        "<meta charset=windows-1252><script>x()</script><h1>Café</h1><p>One <b>b</b>it<br>two",
        Charset.forName("windows-1252"));
    Files.writeString(papers.resolve("e.md"), "\uFEFF# Größe\r\nline\r\n");
    Files.writeString(papers.resolve("f.txt"), "Größe", StandardCharsets.UTF_16);
    Files.writeString(papers.resolve("~$c.docx"), "lock");

    assertThat(rows("SELECT path, folder, type, pages, text, error FROM shop.papers"))
        .containsExactly(
            "b.pdf||pdf|1|Open to all|null",
            "c.docx||docx|1|Terms & more\na\tb|null",
            "d.html||html|1|Café\nOne bit\ntwo|null",
            "e.md||md|1|# Größe\nline|null",
            "f.txt||txt|1|Größe|null",
            "old/a.PDF|old|pdf|2|One\n\nTwo|null");
  }

  @Test
  void blankAndScannedPagesKeepTheirNumbers() throws Exception {
    Papers.pdf(papers.resolve("a.pdf"), Papers.BLANK, "Second", Papers.SCAN, "Fourth");
    assertThat(rows("SELECT page, text, error LIKE '%OCR%' FROM shop.papers_pages"))
        .containsExactly("1|null|null", "2|Second|null", "3|null|true", "4|Fourth|null");
    assertThat(rows("SELECT error FROM shop.papers").get(0)).contains("lacks 1 page", ": 3.");
  }

  @Test
  void aFileThatCannotBeReadSaysWhyAndHidesNoOther() throws Exception {
    Path outside = Files.writeString(root.resolve("outside.txt"), "private");
    Papers.pdf(papers.resolve("a.pdf"), Papers.SCAN);
    Papers.encryptedPdf(papers.resolve("b.pdf"), "word", "Locked");
    Files.writeString(papers.resolve("c.pdf"), "no PDF");
    try (var sparse = new RandomAccessFile(papers.resolve("d.pdf").toFile(), "rw")) {
      sparse.setLength(200_000_001);
    }
    Files.writeString(papers.resolve("e.txt"), "x".repeat(5_000_001));
    Files.createSymbolicLink(papers.resolve("f.txt"), outside);
    Papers.docx(
        papers.resolve("g.docx"),
        "<!DOCTYPE d [<!ENTITY e SYSTEM '" + outside.toUri() + "'>]>",
        "<w:p><w:r><w:t>&e;</w:t></w:r></w:p>");
    Files.writeString(papers.resolve("h.doc"), "old");
    Files.writeString(papers.resolve("z.txt"), "Fine");
    Files.createSymbolicLink(papers.resolve("loop"), root);

    assertThat(rows("SELECT error FROM shop.papers WHERE text IS NULL"))
        .zipSatisfy(
            List.of(
                "scan",
                "encrypted",
                "damaged",
                "at most 200 MB",
                "5,000,000 characters",
                "outside the sources",
                "damaged",
                "Save it as .docx"),
            (error, words) -> assertThat(error).contains(words));
    assertThat(rows("SELECT COUNT(error), COUNT(page), MAX(text) FROM shop.papers_pages"))
        .containsExactly("8|2|Fine");
  }

  @Test
  void aFileIsReadOnlyWhenNeededAndAgainOnlyWhenChanged() throws Exception {
    Path one = Files.writeString(papers.resolve("one.txt"), "first");
    Path two = Files.writeString(papers.resolve("two.txt"), "first");
    assertThat(
            rows(
                "SELECT path, bytes FROM shop.papers WHERE bytes > 4 AND modified > DATE '2020-01-01'"))
        .hasSize(2);
    assertThat(rows("SELECT text FROM shop.papers_pages WHERE path = 'one.txt'"))
        .containsExactly("first");

    // An edit that leaves size and time alone shows only in a file that had not been read.
    for (Path file : List.of(one, two)) {
      FileTime time = Files.getLastModifiedTime(file);
      Files.setLastModifiedTime(Files.writeString(file, "later"), time);
    }
    assertThat(rows("SELECT text FROM shop.papers")).containsExactly("first", "later");
    Files.writeString(one, "changed");
    assertThat(rows("SELECT text FROM shop.papers")).containsExactly("changed", "later");
  }

  @Test
  void strayDocumentsTakeNothingFromDataFiles() throws Exception {
    Files.writeString(data.resolve("README.md"), "About the data");
    assertThat(Queries.tables(tufa)).containsExactly("notes");

    Files.writeString(data.resolve("papers.csv"), "id\n7\n");
    Files.writeString(papers.resolve("a.txt"), "Text");
    assertThat(rows("SELECT * FROM shop.papers")).containsExactly("7");
    assertThat(rows("SELECT text FROM shop.papers_documents")).containsExactly("Text");
    assertThat(rows("SELECT path FROM shop")).containsExactly("README.md", "papers/a.txt");
  }

  @Test
  void chunksAreWholeSentencesInOrder() throws Exception {
    Files.writeString(papers.resolve("a.txt"), "Say \"one\" first. Then 𝒳 two. Three ends it.");
    Files.writeString(papers.resolve("b.txt"), " ");
    assertThat(
            rows(
                "SELECT path, n, passage FROM shop.papers, UNNEST(CHUNKS(text, 20)) WITH ORDINALITY AS c(passage, n) ORDER BY n"))
        .containsExactly(
            "a.txt|1|Say \"one\" first.", "a.txt|2|Then 𝒳 two.", "a.txt|3|Three ends it.");
    assertThat(rows("SELECT len(CHUNKS(repeat('A word. ', 200))), len(CHUNKS(' ')), CHUNKS(NULL)"))
        .containsExactly("2|0|null");
    assertThatThrownBy(() -> rows("SELECT CHUNKS('a', 0)"))
        .hasMessageContaining("at least 10 characters");
  }

  @Test
  void aStatementThatMissesATextIsWarned() throws Exception {
    Files.writeString(papers.resolve("a.pdf"), "no PDF");
    Files.writeString(papers.resolve("b.txt"), "Fine");
    Files.writeString(papers.resolve("c.png"), "no picture");
    for (String query :
        List.of(
            "path FROM shop.papers WHERE text LIKE 'F%'",
            "text FROM shop.papers_pages", "image FROM shop.papers_images")) {
      assertThat(Queries.warnings(tufa, "SELECT " + query))
          .singleElement()
          .asString()
          .contains("1 row could not be read");
    }
    for (String query :
        List.of(
            "path FROM shop.papers",
            "* FROM shop.papers",
            "text FROM shop.papers WHERE type = 'txt'")) {
      assertThat(Queries.warnings(tufa, "SELECT " + query)).isEmpty();
    }
  }
}
