package dev.tufa.duckdb.files;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the user says about a file, in lines of NAME = VALUE in a file beside it. */
final class Options {
  private static final int MOST_BYTES = 100_000;
  private static final ImmutableMap<String, Rule> RULES =
      ImmutableMap.of(
          "encoding", new Rule("a name such as windows-1252 or UTF-16LE", Options::isCharset),
          "delimiter", Rule.of("one character, or tab", "[^\"]|tab"),
          "header", Rule.of("a row's number up to 999, or none", "[1-9]\\d{0,2}|none"),
          "decimal", Rule.of("point or comma", "point|comma"),
          "dates", Rule.of("day-first or month-first", "day-first|month-first"),
          "totals", Rule.of("skip or keep", "skip|keep"),
          "text", Rule.of("names of columns, between commas", ".+"));

  private final Path file;
  private final String prefix;
  private final Map<String, String> values;

  private record Rule(String expected, Predicate<String> test) {
    static Rule of(String expected, String pattern) {
      return new Rule(expected, Pattern.compile(pattern).asMatchPredicate());
    }
  }

  private Options(Path file, String prefix, Map<String, String> values) {
    this.file = file;
    this.prefix = prefix;
    this.values = values;
  }

  static Path fileOf(Path data) {
    return data.resolveSibling(data.getFileName() + ".options");
  }

  /** The options of a file that has these sheets. */
  static Options of(Path data, List<String> sheets) throws IOException {
    var options = new Options(fileOf(data), "", new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    if (!Files.exists(options.file, LinkOption.NOFOLLOW_LINKS)) {
      return options;
    } else if (!Files.isRegularFile(options.file, LinkOption.NOFOLLOW_LINKS)
        || Files.size(options.file) > MOST_BYTES) {
      throw options.fault("It must be a text file of at most 100 kB, and no link.");
    }
    try (BufferedReader lines = TextFile.decode(options.file)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.isBlank() && !line.strip().startsWith("#")) {
          options.add(line, sheets);
        }
      }
    }
    return options;
  }

  /** Lines of SHEET.NAME = VALUE then count too, and come first. */
  Options forSheet(String sheet) {
    return new Options(file, sheet + ".", values);
  }

  Optional<String> get(String name) {
    return Optional.ofNullable(values.getOrDefault(prefix + name, values.get(name)));
  }

  boolean is(String name, String value) {
    return get(name).filter(value::equals).isPresent();
  }

  /** The sentence that tells how to give an option one of these values. */
  String advice(String name, String... choices) {
    return "Put the line %s in the file %s."
        .formatted(
            Stream.of(choices)
                .map(choice -> "'" + prefix + name + " = " + choice + "'")
                .collect(joining(" or ")),
            file);
  }

  TufaException fault(String why) {
    return FileJob.refusal("Correct " + file + ". " + why);
  }

  private void add(String line, List<String> sheets) {
    String[] halves = line.split("=", 2);
    String key = halves[0].strip();
    int dot = key.lastIndexOf('.');
    String name = key.substring(dot + 1).toLowerCase(Locale.ROOT);
    Rule rule = RULES.get(name);
    if (rule == null) {
      throw fault(
          "There is no option '%s'. %sThe options are %s."
              .formatted(name, Names.didYouMean(name, RULES.keySet()), Names.list(RULES.keySet())));
    } else if (dot >= 0 && sheets.stream().noneMatch(key.substring(0, dot)::equalsIgnoreCase)) {
      throw fault("There is no sheet '%s'.".formatted(key.substring(0, dot)));
    } else if (halves.length < 2 || !rule.test().test(halves[1].strip())) {
      throw fault("After '%s =' must come %s.".formatted(name, rule.expected()));
    }
    values.put(key, halves[1].strip());
  }

  private static boolean isCharset(String name) {
    return name.matches("[A-Za-z0-9][\\w.:+-]*") && Charset.isSupported(name);
  }
}
