package dev.tufa.duckdb.files;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.tufa.duckdb.sql.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The usual spellings of dates. A column may mix them. */
final class Dates {
  private static final String MONTH =
      "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}";
  private static final String TIME =
      "(?:,? \\d?\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?(?: ?[AaPp][Mm])?)?";
  private static final ImmutableList<String> TIMES =
      ImmutableList.of(
          "",
          " %H:%M",
          " %H:%M:%S",
          " %H:%M:%S.%f",
          " %I:%M %p",
          " %I:%M:%S %p",
          " %I:%M%p",
          " %I:%M:%S%p");

  /** The formats are for the text with spaces in the place of slashes, dashes and commas. */
  private record Form(String pattern, List<String> formats) {}

  private Dates() {}

  static Notation notation(Convention order, boolean timed) {
    String dayAndMonth = order == Convention.DAY_FIRST ? "%d %m" : "%m %d";
    List<Form> forms =
        List.of(
            new Form("\\d\\d?[/-]\\d\\d?[/-]\\d{4}", List.of(dayAndMonth + " %Y")),
            new Form("\\d\\d?/\\d\\d?/\\d\\d", List.of(dayAndMonth + " %y")),
            new Form("\\d\\d?\\.\\d\\d?\\.\\d{4}", List.of("%d.%m.%Y")),
            new Form("\\d{4}[/.-]\\d\\d?[/.-]\\d\\d?", List.of("%Y %m %d", "%Y.%m.%d")),
            new Form("\\d\\d?[ -]" + MONTH + ",?[ -]\\d{4}", List.of("%d %b %Y", "%d %B %Y")),
            new Form("\\d\\d?-" + MONTH + "-\\d\\d", List.of("%d %b %y")),
            new Form(MONTH + " \\d\\d?,? \\d{4}", List.of("%b %d %Y", "%B %d %Y")));
    String type = timed ? "TIMESTAMP" : "DATE";
    String time = timed ? TIME : "";
    return new Notation(
        type,
        Optional.of(order),
        Pattern.compile(forms.stream().map(Form::pattern).collect(joining("|", "(?:", ")" + time))),
        text ->
            forms.stream()
                .map(
                    form ->
                        "WHEN regexp_full_match(%s, '%s') THEN try_strptime(regexp_replace(%s, '[-/, ]+', ' ', 'g'), %s)"
                            .formatted(text, form.pattern() + time, text, formats(form, timed)))
                .collect(joining(" ", "CAST(CASE ", " END AS " + type + ")")));
  }

  private static String formats(Form form, boolean timed) {
    return form.formats().stream()
        .flatMap(day -> TIMES.stream().limit(timed ? TIMES.size() : 1).map(time -> day + time))
        .map(Spelling::string)
        .collect(joining(", ", "[", "]"));
  }
}
