package dev.tufa.agent.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Report;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a tool call gave. It is plain data, which Jackson writes and reads as it stands. A text that
 * does not apply is empty.
 *
 * @param text for the model: a JSON object, in which data is only ever a value
 * @param error why it failed, for a person
 * @param cost the statement's line of cost
 */
public record Outcome(
    String text,
    String error,
    String sql,
    Bill bill,
    String cost,
    List<String> promises,
    List<String> warnings,
    @Nullable Preview preview,
    @Nullable Chart chart) {
  private static final int LONGEST_MESSAGE = 3_000;
  private static final int MOST_WARNINGS = 10;

  public boolean failed() {
    return !error.isEmpty();
  }

  /** A call that never ran, such as one that a person denied. */
  public static Outcome refused(String sql, String reason) {
    return of(sql, Json.object().put("error", reason), reason, Optional.empty(), List.of());
  }

  static Outcome failed(String sql, TufaException failure, Optional<Report> report) {
    String message = Json.cut(failure.getMessage(), LONGEST_MESSAGE);
    ObjectNode reply = Json.object().put("error", message);
    if (failure.code() == ErrorCode.BUDGET_EXCEEDED) {
      reply.put(
          "advice",
          "Only the user can raise the budget; a hint cannot. Ask about fewer rows, or tell the user.");
    }
    return of(sql, reply, message, report.filter(Report::semantic), List.of());
  }

  /** The tool's own warnings come before the statement's. */
  static Outcome of(String sql, ObjectNode reply, Optional<Report> report, List<String> own) {
    return of(sql, reply, "", report, own);
  }

  private static Outcome of(
      String sql, ObjectNode reply, String error, Optional<Report> report, List<String> own) {
    // What a statement proved before it failed says nothing of any result.
    List<String> promises =
        report.filter(unused -> error.isEmpty()).map(Report::promised).orElse(List.of());
    List<String> warnings =
        Stream.concat(own.stream(), report.stream().flatMap(made -> made.warnings().stream()))
            .toList();
    String cost = report.map(Report::line).orElse("");
    if (!cost.isEmpty()) {
      reply.put("cost", cost);
    }
    promises.forEach(promise -> reply.withArrayProperty("promises").add(promise));
    warnings.stream()
        .limit(MOST_WARNINGS)
        .forEach(
            warning -> reply.withArrayProperty("warnings").add(Json.cut(warning, LONGEST_MESSAGE)));
    if (warnings.size() > MOST_WARNINGS) {
      reply.put("warnings_left_out", warnings.size() - MOST_WARNINGS);
    }
    return new Outcome(
        Json.text(reply),
        error,
        sql,
        report.map(Report::bill).orElse(Bill.NONE),
        cost,
        promises,
        warnings,
        null,
        null);
  }

  Outcome showing(@Nullable Preview rows, @Nullable Chart picture) {
    return new Outcome(text, error, sql, bill, cost, promises, warnings, rows, picture);
  }
}
