package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Excel workbooks as tables. */
class WorkbooksTest {
  @TempDir Path folder;

  @Test
  void readsEachSheetAsACleanFile() throws IOException {
    save(
        book -> {
          Worksheet sales = book.newWorksheet("Sales");
          sales.value(0, 1, "Sales in March");
          List<String> names = List.of("zip", "code", "price", "day", "seen", "opens", "paid");
          for (int i = 0; i < names.size(); i++) {
            sales.value(2, i + 1, names.get(i));
          }
          sales.value(3, 1, 1234);
          sales.style(3, 1).format("00000").set();
          sales.value(3, 2, "007");
          sales.value(3, 3, 1.234);
          sales.style(3, 3).format("0.00 \"days\"").set();
          sales.value(3, 4, LocalDate.of(2024, 3, 4));
          sales.style(3, 4).format("dd/mm/yyyy").set();
          sales.value(3, 5, LocalDateTime.of(2024, 3, 4, 10, 30, 1));
          sales.style(3, 5).format("m/d/yy h:mm").set();
          sales.value(3, 6, 0.375);
          sales.style(3, 6).format("h:mm AM/PM").set();
          sales.value(3, 7, true);
          sales.value(5, 3, 0.1 + 0.2);
          Worksheet teams = book.newWorksheet("Our teams");
          teams.value(0, 0, "name");
          teams.value(1, 0, "03/04/2024");
          book.newWorksheet("Hidden").setVisibilityState(VisibilityState.HIDDEN);
        });
    Files.writeString(folder.resolve("book.xlsx.options"), "Our teams.dates = month-first");

    try (var tufa = new Tufa(folder)) {
      assertThat(tufa.rows("SELECT * FROM book_sales"))
          .containsExactly(
              "01234|007|1.234|2024-03-04|2024-03-04T10:30:01|09:00|true",
              "null|null|0.3|null|null|null|null")
          .isEqualTo(tufa.rows("SELECT * FROM book"));
      assertThat(tufa.rows("SELECT name FROM \"book_Our teams\"")).containsExactly("2024-03-04");
      assertThatThrownBy(() -> tufa.rows("SELECT * FROM book_hidden"))
          .hasMessageContaining("book_hidden");
    }
  }

  @Test
  void takesSavedValuesOfFormulasAndCellsFarDown() throws IOException {
    saveRows(
        "<row r='1'><c t='inlineStr'><is><t>a</t></is></c><c t='inlineStr'><is><t>b</t></is></c></row>"
            + IntStream.range(2, 1_202)
                .mapToObj(i -> "<row r='" + i + "'><c><f>1+1</f><v>2</v></c><c><v>1</v></c></row>")
                .collect(joining())
            + "<row r='1300'><c><v>1</v></c><c t='e'><f>1/0</f><v>#DIV/0!</v></c><c t='str'><f>X</f><v>late</v></c></row>");

    assertThat(rows("SELECT COUNT(*), SUM(a), MIN(b), MAX(column3) FROM book"))
        .containsExactly("1201|2401|#DIV/0!|late");
  }

  @Test
  void refusesAFormulaThatWasNeverCalculated() throws IOException {
    saveRows("<row r='1'><c r='A1'><f>1+1</f></c></row>");

    assertThatThrownBy(() -> rows("SELECT * FROM book"))
        .hasMessageContaining("A1 has no saved value");
  }

  @Test
  void blamesOnlyTheBadWorkbook() throws IOException {
    saveRows("<row r='1'><c><v>1</v></row>");
    for (String name : List.of("good.csv", "good.xls", "old.xls", "broken.xlsx", "~$book.xlsx")) {
      Files.writeString(folder.resolve(name), "a\n1\n");
    }
    try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("huge.xlsx")))) {
      zip.setLevel(Deflater.BEST_SPEED);
      zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
      var megabyte = new byte[1_000_000];
      for (int i = 0; i < 201; i++) {
        zip.write(megabyte);
      }
    }

    try (var tufa = new Tufa(folder)) {
      assertThat(tufa.rows("SELECT * FROM good")).containsExactly("1");
      Map.of(
              "old",
              "Save it as .xlsx",
              "broken",
              "It is damaged",
              "book",
              "It is damaged",
              "huge",
              "more than 200 MB")
          .forEach(
              (table, message) ->
                  assertThatThrownBy(() -> tufa.rows("SELECT * FROM " + table))
                      .hasMessageContaining(message));
    }
  }

  private void save(Consumer<Workbook> sheets) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("book.xlsx"));
        var book = new Workbook(out, "Test", "1.0")) {
      sheets.accept(book);
    }
  }

  /** The library that writes workbooks saves no value with a formula. */
  private void saveRows(String xml) throws IOException {
    save(book -> book.newWorksheet("Sheet1"));
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("book.xlsx"))) {
      Files.writeString(
          zip.getPath("xl/worksheets/sheet1.xml"),
          "<worksheet><sheetData>" + xml + "</sheetData></worksheet>");
    }
  }

  private List<String> rows(String sql) {
    try (var tufa = new Tufa(folder)) {
      return tufa.rows(sql);
    }
  }
}
