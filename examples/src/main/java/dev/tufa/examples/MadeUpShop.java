package dev.tufa.examples;

import dev.tufa.jdbc.TufaDriver;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Plays the two systems that {@link RouteTickets} reads: a help desk and a list of accounts. */
record MadeUpShop(Path tickets, Path folder) {
  /** The ways in which agents typed an account's number. */
  private static final List<String> SPELLINGS = List.of("ACCT-%05d", " acct-%05d", "Acct %d");

  void createDatabases() throws SQLException {
    try (Connection crm =
            DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("crm.duckdb"));
        Statement accounts = crm.createStatement();
        Connection helpdesk = helpdesk();
        Statement empty = helpdesk.createStatement()) {
      accounts.execute(
          "CREATE TABLE accounts AS SELECT range AS id, if(range % 5 = 0, 'business', 'home') AS plan FROM range(1000, 1200)");
      empty.execute("CREATE TABLE tickets (id INTEGER PRIMARY KEY, account TEXT, body TEXT)");
    }
  }

  void receiveTickets(int first, int last) throws SQLException {
    try (Connection file =
            DriverManager.getConnection(TufaDriver.url(List.of(tickets.toString()), Map.of()));
        PreparedStatement query =
            file.prepareStatement(
                "SELECT id, customer_id, body FROM tickets WHERE id BETWEEN ? AND ?");
        Connection helpdesk = helpdesk();
        PreparedStatement insert =
            helpdesk.prepareStatement("INSERT INTO tickets VALUES (?, ?, ?)")) {
      query.setInt(1, first);
      query.setInt(2, last);
      helpdesk.setAutoCommit(false);
      for (ResultSet rows = query.executeQuery(); rows.next(); ) {
        insert.setInt(1, rows.getInt("id"));
        insert.setString(
            2,
            String.format(
                Locale.ROOT,
                SPELLINGS.get(rows.getInt("id") % SPELLINGS.size()),
                rows.getInt("customer_id")));
        insert.setString(3, rows.getString("body"));
        insert.executeUpdate();
      }
      helpdesk.commit();
    }
  }

  private Connection helpdesk() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("helpdesk.sqlite"));
  }
}
