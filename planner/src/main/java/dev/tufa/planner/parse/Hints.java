package dev.tufa.planner.parse;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Settings;
import dev.tufa.grammar.generated.GrammarConstants;
import dev.tufa.grammar.generated.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.util.Util;

/** Reads the settings that a statement gives in comments which start with a plus. */
final class Hints {
  private static final String QUOTED = "'(?:[^']|'')*+'";

  // A comma before three digits groups thousands, as in budget=1,000.
  private static final Pattern HINT =
      Pattern.compile(
          "([\\w.]++)\\s*+(?:\\(\\s*+(%s|[^()']*+)\\s*+\\)|=\\s*+(%1$s|[^\\s,']++(?:,\\d{3}\\b)*+))[\\s,]*+"
              .formatted(QUOTED));

  private Hints() {}

  /** Takes the hints out of a statement's tokens, wherever they stand, and checks them. */
  static List<Statement.Assignment> remove(List<Token> tokens, SqlText text) {
    Map<String, Statement.Assignment> hints = new LinkedHashMap<>();
    List<Token> kept = new ArrayList<>();
    for (int first = 0; first < tokens.size(); ) {
      if (tokens.get(first).kind != GrammarConstants.HINT_BEG) {
        kept.add(tokens.get(first++));
        continue;
      }
      List<Token> rest = Util.skip(tokens, first);
      int last = Iterables.indexOf(rest, token -> token.kind == GrammarConstants.COMMENT_END);
      if (last < 0) {
        throw malformed();
      }
      read(text.sql().substring(text.end(rest.get(0)), text.start(rest.get(last))).strip(), hints);
      first += last + 1;
    }
    tokens.clear();
    tokens.addAll(kept);
    return List.copyOf(hints.values());
  }

  private static void read(String comment, Map<String, Statement.Assignment> hints) {
    Matcher matcher = HINT.matcher(comment);
    for (int at = 0; at < comment.length(); at = matcher.end()) {
      if (!matcher.region(at, comment.length()).lookingAt()) {
        throw malformed();
      }
      String name = matcher.group(1).toLowerCase(Locale.ROOT);
      String written = requireNonNullElse(matcher.group(2), matcher.group(3)).strip();
      String value = written.startsWith("'") ? SqlParserUtil.parseString(written) : written;
      check(name, value);
      Statement.Assignment earlier = hints.put(name, new Statement.Assignment(name, value));
      if (earlier != null && !earlier.value().equalsIgnoreCase(value)) {
        throw new TufaException(
            ErrorCode.BAD_SETTING,
            "The hints give %s as both '%s' and '%s'. A hint holds for the whole statement, wherever it stands, so keep one."
                .formatted(name, earlier.value(), value));
      }
    }
  }

  // These errors do not show the statement's line, since someone may have put a key in a hint.
  private static void check(String name, String value) {
    try {
      Settings.DEFAULTS.withFromSql(name, value);
    } catch (TufaException e) {
      throw new TufaException(e.code(), "In a hint: " + e.getMessage(), e);
    }
  }

  private static TufaException malformed() {
    return new TufaException(
        ErrorCode.SYNTAX,
        "Syntax error: write hints as /*+ mode(exact), budget('$2') */ or /*+ mode=exact */. "
            + Settings.changeableBySql());
  }
}
