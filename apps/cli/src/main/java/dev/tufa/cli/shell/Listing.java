package dev.tufa.cli.shell;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import dev.tufa.cli.terminal.Text;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.sql.SQLException;
import java.util.List;
import org.jline.reader.Completer;
import sqlline.AbstractCommandHandler;
import sqlline.DispatchCallback;
import sqlline.SqlLine;

/** Lists tables, or a table's columns, in place of JDBC's listings, which fit no terminal. */
public final class Listing extends AbstractCommandHandler {
  /** The commands that this replaces. */
  public static final ImmutableList<String> COMMANDS =
      ImmutableList.of("tables", "columns", "describe");

  private final Names names;

  public Listing(SqlLine shell, String command, Names names) {
    super(
        shell,
        new String[] {command},
        command.equals("tables") ? "List the tables" : "List the columns of a table",
        List.<Completer>of());
    this.names = names;
  }

  @Override
  public void execute(String line, DispatchCallback callback) {
    String table = line.replaceFirst("^\\s*\\S+", "").replaceFirst(";\\s*$", "").strip();
    try {
      lines(names, table).forEach(text -> sqlLine.output(Text.harmless(text)));
      callback.setToSuccess();
    } catch (SQLException | TufaException e) {
      callback.setToFailure();
      sqlLine.handleException(e);
    }
  }

  /** The columns of the table; with no name, the tables. */
  static List<String> lines(Names names, String wanted) throws SQLException {
    List<Names.Table> tables = names.tables();
    if (wanted.isEmpty()) {
      return tables.stream().map(Names.Table::sql).toList();
    }
    for (Names.Table table : tables) {
      if (table.sql().equalsIgnoreCase(wanted) || table.name().equalsIgnoreCase(wanted)) {
        List<Names.Column> columns = names.columns(table);
        int width = columns.stream().mapToInt(column -> column.name().length()).max().orElse(0);
        return columns.stream()
            .map(column -> Strings.padEnd(column.name(), width + 2, ' ') + column.type())
            .toList();
      }
    }
    throw new TufaException(
        ErrorCode.BAD_SOURCE, "There is no table " + wanted + ". !tables lists them.");
  }
}
