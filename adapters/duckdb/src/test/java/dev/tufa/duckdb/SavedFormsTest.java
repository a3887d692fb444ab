package dev.tufa.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tufa.planner.engine.Column;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Text files as people save them give what a clean one does. */
class SavedFormsTest {
  private static final String CLEAN =
      """
      zip,name,price,day
      01234,Zoë Müller,1234.5,2024-01-31
      99999,"Très bon,
      le ""café""\",2,2024-03-04
      """;
  private static final String JSON =
      """
      {"zip": "01234", "name": "Zoë Müller", "price": 1234.5, "day": "2024-01-31"}
      {"zip": "99999", "name": "Très bon,\\nle \\"café\\"", "price": 2, "day": "2024-03-04"}
      """;

  @TempDir static Path folder;
  private static Tufa tufa;
  private static int files;

  @BeforeAll
  static void open() {
    tufa = new Tufa(folder);
  }

  @AfterAll
  static void close() {
    tufa.close();
  }

  static Stream<Arguments> forms() throws IOException {
    return Stream.of(
        form("clean", CLEAN),
        form("semicolons", between(";")),
        form("tabs", between("\t")),
        form("pipes", between("|")),
        form("spaces after commas", between(", ")),
        form("a hint for Excel", "sep=;\n" + between(";")),
        form("decimal commas", between(";").replace("1234.5", "1.234,5")),
        form("thousands", CLEAN.replace("1234.5", "\"1,234.5\"")),
        form("a byte-order mark", "\uFEFF" + CLEAN),
        form("CRLF", CLEAN.replaceAll("(?<!,)\n", "\r\n")),
        form("CR", CLEAN.replaceAll("(?<!,)\n", "\r")),
        form("mixed line ends", CLEAN.replace("31\n", "31\r\n")),
        form("no last line end", CLEAN.strip()),
        form("empty rows", CLEAN.replace("31\n", "31\n\n  \n,,,\n") + "\n\n"),
        form("rows of delimiters", CLEAN + ",,,\n,,,\n"),
        form("a delimiter at each end", CLEAN.replaceAll("(?<!,)\n", ",\n")),
        form("a title", "Sales, by day\n\n" + CLEAN),
        form("a title from a spreadsheet", "Sales,,,\nMade on,2024-05-01,,\n" + CLEAN),
        form("day first", dated("31/01/2024", "04/03/2024")),
        form("month first", dated("1/31/24", "3/4/24")),
        form("dots", dated("31.01.2024", "4.3.2024")),
        form("year first", dated("2024/01/31", "2024/3/4")),
        form("months' names", dated("31-JAN-24", "\"March 4, 2024\"")),
        arguments(
            "UTF-16LE", "csv", ("\uFEFF" + between("\t")).getBytes(Charset.forName("UTF-16LE"))),
        arguments("UTF-16BE", "csv", CLEAN.getBytes(Charset.forName("UTF-16"))),
        arguments("Windows-1252", "csv", CLEAN.getBytes(Charset.forName("windows-1252"))),
        arguments("gzip", "csv.gz", gzip(CLEAN.getBytes(UTF_8))),
        arguments("gzip of UTF-16", "CSV.GZ", gzip(CLEAN.getBytes(Charset.forName("UTF-16")))),
        arguments("JSON", "jsonl.gz", gzip(JSON.getBytes(UTF_8))),
        arguments("JSON with a byte-order mark", "jsonl", ("\uFEFF" + JSON).getBytes(UTF_8)),
        arguments("JSON in UTF-16", "jsonl", JSON.getBytes(Charset.forName("UTF-16"))),
        arguments("JSON in Windows-1252", "jsonl", JSON.getBytes(Charset.forName("windows-1252"))),
        arguments(
            "JSON with dots", "jsonl", JSON.replace("2024-01-31", "31.01.2024").getBytes(UTF_8)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void givesWhatACleanFileGives(String form, String ending, byte[] content) throws IOException {
    String table = "t" + files++;
    Files.write(folder.resolve(table + "." + ending), content);

    assertThat(tufa.rows("SELECT *, typeof(price), typeof(t.\"day\") FROM " + table + " t"))
        .as(form)
        .containsExactly(
            "01234|Zoë Müller|1234.5|2024-01-31|DOUBLE|DATE",
            "99999|Très bon,\nle \"café\"|2.0|2024-03-04|DOUBLE|DATE");
  }

  /** The columns: a file with ~ for a line end, its options, and its rows. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      n~12345678901234567890123~1          #                     # 12345678901234567890123~1
      n~12345678901234567~1.5              #                     # 12345678901234567~1.5
      n,m~+4915112345678,12E3              #                     # +4915112345678|12E3
      n~"1,234,567"~12                     #                     # 1234567~12
      n;m~192.168.100.200;1.234.567.890    #                     # 192.168.100.200|1234567890
      One~Two~Three~~a;b~1;2               #                     # 1|2
      n~1,5~2                              #                     # 1.5~2.0
      n,m~1.234,TRUE                       #                     # 1.234|true
      n;m~1.234;2,5                        #                     # 1234|2.5
      n;m~1,234;x                          # decimal = comma     # 1.234|x
      n;m~1,234;x                          # decimal = point     # 1234|x
      n;m~1,2;3.10                         # text = N, m         # 1,2|3.10
      d~03/04/2024                         # dates = day-first   # 2024-04-03
      d~03/04/2024                         # dates = month-first # 2024-03-04
      d,e~03/04/2024,25/12/2024            #                     # 2024-04-03|2024-12-25
      d~2024-02-30~2024-02-01              #                     # 2024-02-30~2024-02-01
      d~1/31/2024 3:05 PM~2/1/2024         #                     # 2024-01-31T15:05~2024-02-01T00:00
      d,e~2024-01-31T10:00:01,9:30         #                     # 2024-01-31T10:00:01|09:30
      1,2~3,4                              # header = none       # 1|2~3|4
      a,b~c,d~1,2                          # header = 2          # 1|2
      ,name~x,y~z,w                        #                     # x|y~z|w
      a:b~1:2                              # delimiter = :       # 1|2
      a\tb~"Big" one\t2                    #                     # "Big" one|2
      k,n~1,2~2,3~Total,5                  # totals = skip       # 1|2~2|3
      k,n~1,2~2,3~Total,5                  # totals = keep       # 1|2~2|3~Total|5
      k,n~Shell,2~BP,3~Total,4             #                     # Shell|2~BP|3~Total|4
      """)
  void readsValues(String content, String options, String rows) throws IOException {
    assertThat(String.join("~", tufa.rows("SELECT * FROM " + save(content, options))))
        .isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      d~03/04/2024        #                 # 03/04/2024 could be 2024-04-03 or 2024-03-04. Put the line 'dates = day-first' or
      n~"1,234"           #                 # 1,234 could be 1234 or 1.234. Put the line 'decimal = point' or
      n;m~1.234;x         #                 # 'decimal = comma'
      a~b,c~d,e           #                 # 'header = 1' or 'header = 2'
      k,n~1,2~2,3~Total,5 #                 # 'totals = skip'
      a,b~1,2~3,"x~4,y    #                 # line 3 has a quote that is not closed
      a~b~c, d, e         #                 # Line 3 has 3 fields
      a~b~c~d,e,f~g,h,i   #                 # 'header = 1' or 'header = 4'
      a,b,c~1,2,3~4,5     #                 # Line 3 has 2 fields
      a~1                 # date = dmy      # Did you mean 'dates'?
      a~1                 # decimal = ,     # must come point or comma
      a~é                 # encoding = ascii # Its encoding is not
      """)
  void namesTheCauseAndTheCure(String content, String options, String message) throws IOException {
    String table = save(content, options);

    assertThatThrownBy(() -> tufa.rows("SELECT * FROM " + table)).hasMessageContaining(message);
  }

  @Test
  void aDoubtStopsOnlyQueriesOfItsColumnUntilItIsSettled() throws IOException {
    String table = save("id,d~1,03/04/2024", null);
    assertThat(tufa.rows("SELECT id FROM " + table)).containsExactly("1");
    assertThatThrownBy(() -> tufa.rows("SELECT id FROM " + table + " WHERE d > DATE '2024-04-01'"))
        .hasMessageContaining(table + ".csv.options");

    Files.writeString(folder.resolve(table + ".csv.options"), "# Ours\r\ndates=day-first\r\n");
    assertThat(tufa.rows("SELECT d FROM " + table)).containsExactly("2024-04-03");
  }

  @Test
  void namesBlankAndRepeatedColumns() throws IOException {
    try (var rows = tufa.query("SELECT * FROM " + save("a ,,A,a_2,\"b~c\"~1,2,3,4,5", null))) {
      assertThat(rows.columns())
          .extracting(Column::name)
          .containsExactly("a", "column2", "A_3", "a_2", "b c");
    }
  }

  @Test
  void valuesFarDownCount() throws IOException {
    String table =
        save("a,b,c,d,e~" + "1,1,03/04/2024,,x~".repeat(30_000) + "1.5,007,03/25/2024,4,é", null);

    assertThat(tufa.rows("SELECT COUNT(*), SUM(a), MIN(b), MIN(c), SUM(d), MAX(e) FROM " + table))
        .containsExactly("30001|30001.5|007|2024-03-04|4|é");
  }

  @Test
  void readsNestedAndMixedJson() throws IOException {
    Files.writeString(
        folder.resolve("nested.json"),
        """
        [{"who": {"home": {"zip": "007"}}, "tags": ["a", "b"], "n": 1, "seen": "2024-01-31T10:00:00Z"},
         {"who": null, "tags": [], "n": "n/a", "seen": "2024-01-31T15:30+05:30"}]
        """);

    assertThat(tufa.rows("SELECT t.who.home.zip, tags[2], n, epoch(seen)::BIGINT FROM nested t"))
        .containsExactly("007|b|1|1706695200", "null|null|n/a|1706695200");
  }

  @Test
  void namesTheUsersFileAndNotItsCopy() throws IOException {
    Files.writeString(folder.resolve("bad.jsonl"), "{\"a\": 1}\n{oops}\n");
    Files.writeString(folder.resolve("cut.csv.gz"), "no gzip");

    assertThatThrownBy(() -> tufa.rows("SELECT * FROM bad"))
        .hasMessageContaining("bad.jsonl. Correct the malformed JSON at");
    assertThatThrownBy(() -> tufa.rows("SELECT * FROM cut"))
        .hasMessageContaining("cut.csv.gz. It is cut short");
  }

  @Test
  void readsAWideFile() throws IOException {
    String table = save("a,b,c,d,".repeat(100) + "~" + "1,2.5,,2024-01-31,".repeat(100), null);

    assertThat(tufa.rows("SELECT a_100 + b_100, c_100, year(d_100) FROM " + table))
        .containsExactly("3.5|null|2024");
  }

  @Test
  void takesLongRowsUpToTheLimit() throws IOException {
    String fits = save("a,b~1," + "x".repeat(3_000_000), null);
    String endless = save("a,b~1,2~3,\"" + "x".repeat(10_100_000), null);

    assertThat(tufa.rows("SELECT length(b) FROM " + fits)).containsExactly("3000000");
    assertThatThrownBy(() -> tufa.rows("SELECT * FROM " + endless))
        .hasMessageContaining("line 3 is longer than");
  }

  @Test
  void copiesOnlyWhatIsNotCleanAndLeavesNoCopy(@TempDir Path own) throws IOException {
    Files.writeString(own.resolve("clean.csv"), CLEAN);
    Files.writeString(own.resolve("titled.csv"), "Sales\n\n" + CLEAN);
    Path copy;
    try (var engine = DuckDbEngine.open(List.of(new Source(null, own.toString())))) {
      assertThat(engine.tables().get(0).sql()).contains(own.resolve("clean.csv").toString());
      copy =
          Path.of(engine.tables().get(1).sql().replaceFirst("(?s).*read_csv\\('([^']*).*", "$1"));
      assertThat(copy).exists();
    }
    assertThat(copy.getParent()).doesNotExist();
  }

  private static String save(String content, String options) throws IOException {
    String table = "t" + files++;
    Files.writeString(folder.resolve(table + ".csv"), content.replace('~', '\n') + "\n");
    if (options != null) {
      Files.writeString(folder.resolve(table + ".csv.options"), options);
    }
    return table;
  }

  private static Arguments form(String name, String content) {
    return arguments(name, "csv", content.getBytes(UTF_8));
  }

  private static String between(String delimiter) {
    return CLEAN.replaceAll(",(?!\n)", delimiter);
  }

  private static String dated(String first, String second) {
    return CLEAN.replace("2024-01-31", first).replace("2024-03-04", second);
  }

  private static byte[] gzip(byte[] content) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
