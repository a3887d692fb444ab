package dev.tufa.cli.shell;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.tufa.cli.terminal.Text;
import dev.tufa.core.settings.Setting;
import dev.tufa.core.settings.Settings;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes tables, columns, settings and keywords; sqlline's own commands are left to it. */
public final class Completion implements Completer {
  private static final List<String> KEYWORDS =
      Splitter.on(' ')
          .splitToList(
              "ACQUIRE CLASSIFY CLUSTER ESTIMATE_COUNT EXPLAIN INFER MATCHES MEANS RESOLVE SCORE"
                  + " SIMILARITY SUMMARIZE TEACH WHY ANALYZE AND AS ASC AVG BETWEEN BY CASE CAST"
                  + " COALESCE COUNT CROSS DESC DISTINCT ELSE END EXCEPT EXISTS FALSE FROM FULL"
                  + " GROUP HAVING ILIKE IN INTERSECT INTO IS JOIN LEFT LIKE LIMIT MAX MIN NOT NULL"
                  + " OFFSET ON OR ORDER OVER PARTITION QUALIFY RIGHT SELECT SET SUM THEN TRUE"
                  + " UNION USING VALUES WHEN WHERE WITH COPY CREATE DROP FORGET MATERIALIZED REFRESH"
                  + " RESET TABLE VIEW COMMENT DESCRIBE SHOW TABLES");
  private static final Pattern LISTING = Pattern.compile("(?i)\\s*!(columns|describe)\\s");
  private static final CharMatcher NAME =
      CharMatcher.forPredicate(Character::isLetterOrDigit).or(CharMatcher.anyOf("_\""));

  /** Reading a table's columns may open its file, and a key press must not wait for hundreds. */
  private static final int MOST_TABLES_READ = 20;

  private final Names names;
  private final Completer commands;

  public Completion(Names names, Completer commands) {
    this.names = names;
    this.commands = commands;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String text = line.line();
    if (text.stripLeading().startsWith("!") && !LISTING.matcher(text).lookingAt()) {
      commands.complete(reader, line, candidates);
      return;
    }
    // JLine replaces a whole word, and to it COUNT(t.bo is one.
    String kept = NAME.trimTrailingFrom(line.word().substring(0, line.wordCursor()));
    for (String offer : offers(text, line.cursor())) {
      candidates.add(
          new Candidate(kept + offer, offer, null, null, null, null, !offer.endsWith(".")));
    }
  }

  /** What the name in front of the cursor could become. */
  List<String> offers(String text, int cursor) {
    String typed = text.substring(0, cursor);
    if (CharMatcher.is('\'').countIn(typed) % 2 == 1) {
      return List.of();
    }
    String before = NAME.trimTrailingFrom(typed);
    String start = typed.substring(before.length());
    try {
      return fitting(text, before, start).stream()
          .filter(offer -> offer.regionMatches(true, 0, start, 0, start.length()))
          .filter(offer -> Text.harmless(offer).equals(offer))
          .distinct()
          .toList();
    } catch (SQLException unreadableSource) {
      // The statement will report it, which a key press cannot.
      return List.of();
    }
  }

  private List<String> fitting(String text, String before, String start) throws SQLException {
    String previous = lastName(before.stripTrailing()).toUpperCase(Locale.ROOT);
    if (previous.equals("SET")) {
      return Settings.ALL.stream()
          .filter(setting -> setting.scope() == Setting.Scope.STATEMENT)
          .map(setting -> setting.name())
          .toList();
    }
    List<Names.Table> tables = names.tables();
    if (before.endsWith(".")) {
      return members(lastName(before.substring(0, before.length() - 1)), text, tables);
    }
    List<String> offers = new ArrayList<>();
    for (Names.Table table : tables) {
      offers.add(table.local() ? table.sql() : Names.quoted(table.schema()) + ".");
    }
    if (previous.equals("FROM") || previous.equals("JOIN") || text.stripLeading().startsWith("!")) {
      return offers;
    }
    List<Names.Table> named = tables.stream().filter(table -> has(text, table, "")).toList();
    offers.addAll(
        columns(named.isEmpty() ? tables.stream().filter(Names.Table::local).toList() : named));
    boolean lower = !start.isEmpty() && Character.isLowerCase(start.charAt(0));
    KEYWORDS.forEach(word -> offers.add(lower ? word.toLowerCase(Locale.ROOT) : word));
    return offers;
  }

  /** The tables of a schema, and the columns of a table or of its alias. */
  private List<String> members(String owner, String text, List<Names.Table> tables)
      throws SQLException {
    List<String> offers = new ArrayList<>();
    String alias = "\\s+(AS\\s+)?" + Pattern.quote(owner);
    for (Names.Table table : tables) {
      if (Names.quoted(table.schema()).equalsIgnoreCase(owner)) {
        offers.add(Names.quoted(table.name()));
      } else if (Names.quoted(table.name()).equalsIgnoreCase(owner) || has(text, table, alias)) {
        offers.addAll(columns(List.of(table)));
      }
    }
    return offers;
  }

  private List<String> columns(List<Names.Table> tables) throws SQLException {
    List<String> columns = new ArrayList<>();
    for (Names.Table table : Iterables.limit(tables, MOST_TABLES_READ)) {
      names.columns(table).forEach(column -> columns.add(Names.quoted(column.name())));
    }
    return columns;
  }

  private static boolean has(String text, Names.Table table, String then) {
    String name = Pattern.quote(Names.quoted(table.name()));
    return Pattern.compile("(?iU)(?<!\\w)" + name + then + "(?!\\w)").matcher(text).find();
  }

  private static String lastName(String text) {
    return text.substring(NAME.trimTrailingFrom(text).length());
  }
}
