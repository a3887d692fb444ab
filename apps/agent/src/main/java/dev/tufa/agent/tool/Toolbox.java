package dev.tufa.agent.tool;

import com.google.common.collect.Lists;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.planner.Session;
import java.util.List;

/** The tools, over one session. */
public final class Toolbox {
  private final Session session;
  private final boolean writable;
  private final List<Tool> tools;

  /** Unless it is writable, the tools that write are not offered, and calls of them are refused. */
  public Toolbox(Session session, boolean writable) {
    this.session = session;
    this.writable = writable;
    this.tools =
        List.of(
            new CatalogTool(session),
            new QueryTool(session),
            new ChangeTool(session),
            new ChartTool(session),
            new RememberTool(session));
  }

  public List<Declaration> declarations() {
    return tools.stream()
        .map(Tool::declaration)
        .filter(tool -> writable || !tool.writes())
        .toList();
  }

  /**
   * Reads a call, and runs nothing. One that is malformed is no change, and running it gives the
   * error.
   */
  public Call prepare(String name, String argumentsJson) {
    String sql = "";
    try {
      Tool tool = named(name);
      var arguments = new Arguments(tool.declaration(), argumentsJson);
      sql = arguments.get("sql");
      return tool.prepare(arguments);
    } catch (TufaException e) {
      return new Call(
          session,
          false,
          sql,
          name + " " + argumentsJson,
          unused -> {
            throw e;
          });
    }
  }

  private Tool named(String name) {
    for (Tool tool : tools) {
      if (tool.declaration().name().equals(name)) {
        if (tool.declaration().writes() && !writable) {
          throw new TufaException(
              ErrorCode.READ_ONLY,
              "Tufa is read-only here. Only the user can allow changes, by starting it with --writable.");
        }
        return tool;
      }
    }
    throw Arguments.mistake(
        "There is no tool '%s'. The tools are %s."
            .formatted(
                Json.cut(name, 80),
                Names.list(Lists.transform(declarations(), Declaration::name))));
  }
}
