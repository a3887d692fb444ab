package dev.tufa.agent.eval;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import dev.tufa.core.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lines of the form {@code name: value}. An indented line goes on with the value above. */
final class Fields {
  private static final ImmutableList<String> NAMES =
      ImmutableList.of("question", "definition", "number", "tolerance", "text", "set", "sql");
  private static final Pattern NAMED = Pattern.compile("(?s)(\\p{L}{1,20})\\h*:(.*)");

  /** A value, with the line where it starts. */
  record Field(int line, String name, String value) {}

  /** What is wrong with a line, in words that follow "Line 7 of FILE". */
  static final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int line;

    Mistake(int line, String words) {
      super(words);
      this.line = line;
    }
  }

  private Fields() {}

  static List<Field> read(List<String> lines) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = CharMatcher.whitespace().trimFrom(lines.get(i));
      if (line.isEmpty() || lines.get(i).startsWith("#")) {
        continue;
      }
      Matcher named = NAMED.matcher(line);
      String name = named.matches() ? named.group(1).toLowerCase(Locale.ROOT) : "";
      boolean indented = CharMatcher.whitespace().matches(lines.get(i).charAt(0));
      if (NAMES.contains(name)) {
        fields.add(new Field(i + 1, name, CharMatcher.whitespace().trimFrom(named.group(2))));
      } else if (indented && !fields.isEmpty()) {
        Field above = fields.remove(fields.size() - 1);
        fields.add(new Field(above.line(), above.name(), (above.value() + "\n" + line).strip()));
      } else {
        throw new Mistake(i + 1, unknown(name));
      }
    }
    return fields;
  }

  private static String unknown(String name) {
    String known = "Start it with one of %s and a colon".formatted(String.join(", ", NAMES));
    return name.isEmpty()
        ? "has no name. " + known + ", indent it to go on with the line above, or put # before it."
        : "has the unknown name '%s'. %s. %s"
            .formatted(name, known, Names.didYouMean(name, NAMES))
            .strip();
  }
}
