package dev.tufa.core.store;

import com.google.common.base.Splitter;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Unanswered;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the users of a store have spent: by day, and by statement. */
public final class Accounts {
  /** How many of the latest statements are kept. */
  public static final int MOST_STATEMENTS = 1_000;

  /** How many of the latest unanswered texts are kept. */
  public static final int MOST_FAILURES = 5_000;

  /** A reason may quote a reply, and that the text. */
  private static final Pattern QUOTED = Pattern.compile("(?s)[\"\\[{].*[\"\\]}]|[\"\\[{].*");

  private final Database database;

  Accounts(Database database) {
    this.database = database;
  }

  public void charge(LocalDate day, Bill bill) {
    database.write(
        connection ->
            Database.update(
                connection,
                "INSERT INTO spending VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET tokens = tokens + excluded.tokens, dollars = dollars + excluded.dollars",
                day.toString(),
                bill.tokens(),
                bill.dollars()));
  }

  public Bill spentOn(LocalDate day) {
    return database
        .select(
            "SELECT tokens, dollars FROM spending WHERE day = ?",
            row -> new Bill(row.getLong(1), row.getDouble(2), false),
            day.toString())
        .stream()
        .reduce(Bill.NONE, Bill::plus);
  }

  /** Keeps a statement. Of its failures' texts it keeps only the hashes. */
  public void add(PastStatement statement, List<Unanswered> failures) {
    PastStatement.Cost cost = statement.cost();
    database.write(
        connection -> {
          Database.update(
              connection,
              "INSERT INTO queries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
              statement.id(),
              statement.started().toString(),
              statement.sql(),
              statement.error().orElse(null),
              statement.llm(),
              statement.mode(),
              cost.judgments(),
              cost.reused(),
              cost.unanswered(),
              cost.bill().tokens(),
              cost.bill().dollars(),
              cost.bill().assumed(),
              cost.time().toMillis(),
              statement.promise(),
              statement.proved().map(Promise.Proved::recall).orElse(null),
              statement.proved().map(Promise.Proved::precision).orElse(null),
              statement.proved().map(Promise.Proved::confidence).orElse(null));
          for (Unanswered failure : failures) {
            Database.update(
                connection,
                "INSERT INTO failures VALUES (?, ?, ?)",
                statement.id(),
                String.join(" ", failure.hashes()),
                QUOTED.matcher(failure.reason()).replaceAll("?"));
          }
          keepLatest(connection, "queries", MOST_STATEMENTS);
          return keepLatest(connection, "failures", MOST_FAILURES);
        });
  }

  public List<PastStatement> statements() {
    return database.select("SELECT * FROM queries ORDER BY rowid", Accounts::statement);
  }

  public List<PastStatement.Failure> failures() {
    return database.select(
        "SELECT * FROM failures ORDER BY rowid",
        row ->
            new PastStatement.Failure(
                row.getString("query"),
                new Unanswered(
                    Optional.empty(),
                    List.of(),
                    Splitter.on(' ').splitToList(row.getString("hashes")),
                    row.getString("reason"))));
  }

  private static PastStatement statement(ResultSet row) throws SQLException {
    return new PastStatement(
        row.getString("id"),
        Instant.parse(row.getString("started")),
        row.getString("sql"),
        Optional.ofNullable(row.getString("error")),
        row.getString("llm"),
        row.getString("mode"),
        new PastStatement.Cost(
            row.getLong("judgments"),
            row.getLong("reused"),
            row.getLong("unanswered"),
            new Bill(row.getLong("tokens"), row.getDouble("dollars"), row.getBoolean("assumed")),
            Duration.ofMillis(row.getLong("milliseconds"))),
        row.getString("promise"),
        row.getObject("recall") == null
            ? Optional.empty()
            : Optional.of(
                new Promise.Proved(
                    row.getDouble("recall"),
                    row.getDouble("precision"),
                    row.getDouble("confidence"))));
  }

  private static int keepLatest(Connection connection, String table, int most) throws SQLException {
    return Database.update(
        connection,
        "DELETE FROM %s WHERE rowid <= (SELECT max(rowid) FROM %1$s) - ?".formatted(table),
        most);
  }
}
