package dev.tufa.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.jdbc.TufaDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jline.reader.impl.completer.NullCompleter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  private static Connection connection;
  private static Names names;

  @BeforeAll
  static void connect(@TempDir Path folder) throws IOException, SQLException {
    Files.writeString(folder.resolve("tickets.csv"), "id,body,Opened On\n1,a,2024-01-01\n");
    Files.writeString(folder.resolve("teams.csv"), "name,boss\na,b\n");
    Files.writeString(Files.createDirectory(folder.resolve("old")).resolve("notes.csv"), "n\n1\n");
    String url = TufaDriver.url(List.of(folder.toString()), Map.of("store", "none"));
    connection = new TufaDriver(Map.of()).connect(url, null);
    names = new Names(() -> connection);
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM t^                             | teams,tickets,tufa.
          SELECT * FROM o^                             | old.
          SELECT * FROM old.^                          | notes
          SELECT bo^                                   | boss,body
          SELECT COUNT(bo^) FROM tickets               | body
          SELECT a.b^ FROM teams a, tickets AS b       | boss
          SELECT b.b^ FROM teams a, tickets AS b       | body
          SELECT "op^ FROM tickets                     | "Opened On"
          SELECT id FROM tickets WHERE body ME^        | MEANS
          select cl^                                   | classify,cluster
          SELECT id FROM tickets WHERE body MEANS 'bo^ | ``
          SET bu^                                      | budget
          !columns ti^                                 | tickets
          """)
  void offersWhatFitsAtTheCursor(String text, String expected) {
    var completion = new Completion(names, NullCompleter.INSTANCE);
    assertThat(String.join(",", completion.offers(text.replace("^", ""), text.indexOf('^'))))
        .isEqualTo(expected);
  }

  @Test
  void listsTablesAndColumns() throws SQLException {
    assertThat(Listing.lines(names, "")).startsWith("teams", "tickets").contains("old.notes");
    assertThat(Listing.lines(names, "TEAMS")).containsExactly("name  VARCHAR", "boss  VARCHAR");
    assertThatThrownBy(() -> Listing.lines(names, "tems")).hasMessageContaining("!tables");
  }
}
