package dev.tufa.agent.tool;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.planner.Session;
import java.util.List;

/** Runs a query, and gives its rows as a chart. */
final class ChartTool implements Tool {
  private static final int POINTS_TOLD = 20;

  private final Session session;

  ChartTool(Session session) {
    this.session = session;
  }

  @Override
  public Declaration declaration() {
    return new Declaration(
        "chart",
        "Makes a chart for the user from a query, in the order of its rows. Aggregate first: but for scatter, each value of x must have one row, and each series is a column of its own.",
        false,
        List.of(
            Declaration.Parameter.required(
                "sql", "A read-only query, or the name of a kept result, such as results.result_1"),
            Declaration.Parameter.required(
                "kind", "The kind of chart", "bar", "line", "scatter", "pie"),
            Declaration.Parameter.required("title", "What it shows, in a few words"),
            Declaration.Parameter.optional(
                "x", "The column along the axis, or of the slices; by default the first"),
            Declaration.Parameter.optional(
                "series", "The columns of numbers, between commas; by default all but x")));
  }

  @Override
  public Call prepare(Arguments arguments) {
    String given = arguments.get("sql");
    String sql = given.matches("(?i)results\\.\\w+") ? "SELECT * FROM " + given : given;
    Sql.checkReadsOnly(session.parse(sql));
    return new Call(session, false, sql, sql, statements -> draw(statements, sql, arguments));
  }

  private Outcome draw(Statements statements, String sql, Arguments arguments) {
    // The columns are checked before the query costs anything.
    var plot =
        new Plot(
            arguments.get("kind"),
            session.describe(sql).columns(),
            arguments.get("x"),
            arguments.get("series"));
    Chart chart =
        statements
            .run(sql, rows -> plot.read(Json.cut(arguments.get("title"), 200), rows))
            .orElseThrow();
    ObjectNode reply = Json.object().put("chart", chart.kind());
    ArrayNode columns = reply.putArray("columns").add(Json.cut(chart.x(), 200));
    chart.series().forEach(name -> columns.add(Json.cut(name, 200)));
    reply.put("row_count", chart.rows().size());
    chart.rows().stream().limit(POINTS_TOLD).forEach(reply.putArray("rows")::add);
    if (chart.rows().size() > POINTS_TOLD) {
      reply.put("rows_left_out", chart.rows().size() - POINTS_TOLD);
    }
    return Outcome.of(sql, reply, statements.last(), List.of()).showing(null, chart);
  }
}
