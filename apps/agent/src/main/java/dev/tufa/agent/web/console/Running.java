package dev.tufa.agent.web.console;

import dev.tufa.Cost;
import dev.tufa.Progress;
import dev.tufa.agent.web.http.Call;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.jdbc.connection.ReportedCost;
import dev.tufa.jdbc.remote.Reply;
import dev.tufa.jdbc.server.client.Client;
import dev.tufa.jdbc.server.client.Order;
import dev.tufa.jdbc.server.client.Pages;
import dev.tufa.jdbc.server.client.Work;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prices or runs one statement, and tells the page how it goes. */
final class Running {
  /** A line goes out this often even if nothing moved, since only writing finds a closed tab. */
  private static final Duration BEAT = Duration.ofMillis(200);

  private final Client client;
  private final Console.Statement statement;
  private final Call call;
  private final Results results;

  record Beat(List<Progress> progress, long judgments, long tokens, String dollars) {}

  /** The cost of a statement, and the rows that each tier decided. */
  record Bill(String line, List<String> promises, List<String> warnings, Map<String, Long> tiers) {}

  /** A statement that failed has a bill too. The settings are those that SET has changed. */
  record Ending(
      @Nullable Preview result,
      Reply.@Nullable Failure failure,
      Bill bill,
      Map<String, String> settings) {}

  Running(Client client, Console.Statement statement, Call call, Results results) {
    this.client = client;
    this.statement = statement;
    this.call = call;
    this.results = results;
  }

  /** Asks no LLM. */
  Map<String, Price> price() throws IOException {
    Statement parsed = Parser.parse(statement.sql());
    if (!(parsed instanceof Statement.Query)) {
      return Map.of("price", Price.without(parsed, client.gateway().writable()));
    }
    // An error found here has its place in the text as it was typed.
    client.gateway().describe(statement.sql());
    Pages pages = finished("EXPLAIN " + statement.sql()).pages();
    List<List<String>> plan = new ArrayList<>();
    for (boolean last = false; !last; ) {
      Pages.Page page = pages.next(Pages.MOST_ROWS);
      page.rows().forEach(row -> plan.add(row.stream().map(String::valueOf).toList()));
      last = page.last();
    }
    return Map.of("price", Price.of(plan));
  }

  Map<String, Ending> run() throws IOException {
    Work work = finished(statement.sql());
    Preview result = null;
    Reply.Failure failure = null;
    try {
      Optional<Pages> pages = work.collect();
      if (pages.isPresent()) {
        Spool whole = results.start(statement.connection(), statement.number());
        result = Preview.read(pages.get(), whole, () -> beat(work));
      }
    } catch (TufaException e) {
      failure = Reply.Failure.of(e);
    }
    return Map.of(
        "ending",
        new Ending(
            result, failure, bill(work.job().cost()), client.gateway().state().assignments()));
  }

  private Work finished(String sql) throws IOException {
    Work work = client.start(statement.number(), Order.of(sql, List.of(), 0));
    do {
      beat(work);
    } while (!work.endsWithin(BEAT));
    beat(work);
    return work;
  }

  private void beat(Work work) throws IOException {
    Cost cost = work.job().cost();
    call.send(
        new Beat(
            work.takeProgress(), cost.judgments(), cost.tokens(), Figures.dollars(cost.dollars())));
  }

  private static Bill bill(Cost cost) {
    Map<String, Long> tiers = new LinkedHashMap<>();
    if (cost instanceof ReportedCost reported) {
      reported.report().tiers().entrySet().stream()
          .sorted(Map.Entry.comparingByKey())
          .forEach(tier -> tiers.put(tier.getKey().title(), tier.getValue()));
    }
    return new Bill(cost.summary(), cost.promises(), cost.warnings(), tiers);
  }
}
