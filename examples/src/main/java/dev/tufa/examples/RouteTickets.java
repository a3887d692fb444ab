package dev.tufa.examples;

import dev.tufa.Cost;
import dev.tufa.Tufa;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Consumer;

/**
 * Joins tickets in SQLite to accounts in DuckDB on keys that do not line up, gives each a team from
 * an Excel sheet, and keeps the result fresh. It makes both databases in a temporary folder.
 */
public final class RouteTickets {
  private static final String ROUTED =
      """
      CREATE MATERIALIZED VIEW routed AS
      SELECT tickets.id, accounts.plan, CLASSIFY(body INTO (SELECT team, handles FROM teams)) AS team
      FROM helpdesk.tickets JOIN crm.accounts ON %s""";

  /** What the first run cost, and what the refresh did. */
  record Costs(Cost first, Cost refresh) {}

  record Load(String team, String plan, long tickets) {}

  private RouteTickets() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Path folder = Files.createTempDirectory("routing");
    run(Tufa.builder(), Path.of("examples"), folder, System.out::println);
    System.out.println("To look around: ./tufa shell " + folder);
  }

  static Costs run(Tufa.Builder builder, Path examples, Path folder, Consumer<String> print)
      throws IOException, SQLException {
    var shop = new MadeUpShop(examples.resolve("data/tickets.csv"), folder);
    shop.createDatabases();
    shop.receiveTickets(1, 100);
    Files.copy(examples.resolve("routing/teams.xlsx"), folder.resolve("teams.xlsx"));
    try (Tufa tufa = builder.source(folder).build()) {
      // The catalog finds how ' acct-01020' goes with 1020, and asks no model for that.
      String keys =
          tufa.query(
                  "SELECT join_condition FROM tufa.joins WHERE left_table = 'tickets' AND right_table = 'accounts' LIMIT 1")
              .list(String.class)
              .rows()
              .get(0);
      print.accept("Joining on " + keys);
      Cost first = tufa.query(ROUTED.formatted(keys)).execute();
      print.accept("First run: " + first.summary());

      shop.receiveTickets(101, 101);
      Cost refresh = tufa.query("REFRESH MATERIALIZED VIEW routed").execute();
      print.accept("After 1% more tickets: " + refresh.summary());

      tufa.query("SELECT team, plan, COUNT(*) AS tickets FROM routed GROUP BY 1, 2 ORDER BY 1, 2")
          .forEach(Load.class, load -> print.accept(load.toString()));
      return new Costs(first, refresh);
    }
  }
}
