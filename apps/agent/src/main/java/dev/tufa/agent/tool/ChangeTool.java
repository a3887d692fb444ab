package dev.tufa.agent.tool;

import dev.tufa.planner.Session;
import java.util.List;

/** Runs a statement that writes. */
final class ChangeTool implements Tool {
  private final Session session;

  ChangeTool(Session session) {
    this.session = session;
  }

  @Override
  public Declaration declaration() {
    return new Declaration(
        "change",
        "Runs one statement that changes something, and only because the user asked for that: CREATE TABLE, VIEW or MATERIALIZED VIEW name AS query; REFRESH; DROP; COPY (query) TO 'file'; COMMENT ON; TEACH; FORGET. Files go only into the source folders. There is no INSERT, UPDATE or DELETE. The user may deny it.",
        true,
        List.of(Declaration.Parameter.required("sql", "One statement")));
  }

  @Override
  public Call prepare(Arguments arguments) {
    String sql = arguments.get("sql");
    return new Call(
        session,
        Sql.writes(session.parse(sql)),
        sql,
        sql,
        statements -> new Previews(session).run(statements, sql));
  }
}
