package dev.tufa.agent.tool;

import dev.tufa.planner.Session;
import java.util.List;

/** Runs a statement that only reads. */
final class QueryTool implements Tool {
  private final Session session;

  QueryTool(Session session) {
    this.session = session;
  }

  @Override
  public Declaration declaration() {
    return new Declaration(
        "query",
        "Runs one read-only statement of semantic SQL: SELECT, WITH, VALUES or EXPLAIN. Gives the first rows, the row count, the cost and any promise. A larger result is kept whole as a table, whose name is given, for later queries to read at no cost. EXPLAIN gives a query's price and asks no LLM.",
        false,
        List.of(Declaration.Parameter.required("sql", "One statement")));
  }

  @Override
  public Call prepare(Arguments arguments) {
    String sql = arguments.get("sql");
    Sql.checkReadsOnly(session.parse(sql));
    return new Call(
        session, false, sql, sql, statements -> new Previews(session).run(statements, sql));
  }
}
