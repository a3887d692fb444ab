package dev.tufa.planner.command;

import dev.tufa.planner.index.IndexCommand;
import dev.tufa.planner.memory.Forget;
import dev.tufa.planner.memory.Remember;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.parse.Words;
import dev.tufa.planner.saving.Copy;
import dev.tufa.planner.saving.Create;
import dev.tufa.planner.saving.Drop;
import dev.tufa.planner.saving.Refresh;
import dev.tufa.planner.system.CommentOn;
import dev.tufa.planner.system.Describe;
import dev.tufa.planner.system.ShowTables;

/** Reads the statements that are commands. */
public final class Commands {
  private Commands() {}

  public static Command read(Statement.Other statement) {
    Words words = statement.words();
    if (words.accept("CREATE", "SEMANTIC")) {
      return IndexCommand.read(words, true);
    } else if (words.accept("DROP", "SEMANTIC")) {
      return IndexCommand.read(words, false);
    } else if (words.accept("CREATE")) {
      return Create.read(words);
    } else if (words.accept("DROP")) {
      return Drop.read(words);
    } else if (words.accept("REFRESH")) {
      return Refresh.read(words, statement.hints());
    } else if (words.accept("COMMENT")) {
      return CommentOn.read(words);
    } else if (words.accept("REMEMBER")) {
      return Remember.read(words);
    } else if (words.accept("FORGET")) {
      return Forget.read(words);
    } else if (words.accept("SHOW")) {
      return ShowTables.read(words);
    } else if (words.accept("DESCRIBE") || words.accept("DESC")) {
      return Describe.read(words);
    }
    words.expect("COPY", "a query, or CREATE, DROP, REFRESH or COPY");
    return Copy.read(words);
  }
}
