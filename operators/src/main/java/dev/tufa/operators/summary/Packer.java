package dev.tufa.operators.summary;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.model.Passages;
import dev.tufa.cost.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Packs texts, one a line, into parts that fit a request.
 *
 * <p>Filling each part to the brim would let one new row move every later boundary, and so waste
 * every stored summary. Instead a part ends, somewhere in its second half, before the line with the
 * lowest hash. Two packings of nearly the same texts soon pick the same line, and agree from there
 * on. This is content-defined chunking, as in Schleimer, Wilkerson and Aiken, "Winnowing" (2003).
 */
final class Packer {
  /** Room for the note before a line's text. */
  private static final int NOTE_TOKENS = 16;

  private static final Pattern LINE_BREAKS = Pattern.compile("\\v+");

  private record Line(String text, long rows, int tokens, long hash) {}

  private final int room;

  /** Parts will have at most so many tokens. */
  Packer(int room) {
    this.room = room;
  }

  /** Each distinct text appears once, with its count. */
  List<Part> ofTexts(List<String> texts) {
    List<Line> lines = new ArrayList<>();
    Multiset<String> counts = LinkedHashMultiset.create(texts);
    for (String text : counts.elementSet()) {
      int count = counts.count(text);
      add(count == 1 ? "-" : "(" + count + " times)", text, count, lines);
    }
    return pack(lines);
  }

  /** Each summary says how many rows it covers, so that the next can weigh it. */
  List<Part> ofSummaries(List<Part> summaries) {
    List<Line> lines = new ArrayList<>();
    for (Part summary : summaries) {
      String note = "(summary of " + Figures.count(Math.max(1, summary.rows()), "row") + ")";
      add(note, summary.text(), summary.rows(), lines);
    }
    return pack(lines);
  }

  private void add(String note, String text, long rows, List<Line> lines) {
    // With its breaks gone, a text cannot pose as several, or give itself a count.
    String flat = LINE_BREAKS.matcher(text).replaceAll(" ");
    int most = Math.max(NOTE_TOKENS, room - NOTE_TOKENS);
    List<String> passages = Passages.of(flat, passage -> Tokens.of(passage) <= most);
    for (int i = 0; i < passages.size(); i++) {
      String line = (i == 0 ? note : "(continued)") + " " + passages.get(i);
      long hash = Fingerprint.of(passages.get(i)).high();
      lines.add(new Line(line, i == 0 ? rows : 0, Tokens.of(line), hash));
    }
  }

  private List<Part> pack(List<Line> lines) {
    List<Part> parts = new ArrayList<>();
    for (int start = 0; start < lines.size(); ) {
      List<Line> run = lines.subList(start, end(lines, start));
      parts.add(
          new Part(
              run.stream().map(Line::text).collect(joining("\n")),
              run.stream().mapToLong(Line::rows).sum()));
      start += run.size();
    }
    return parts;
  }

  private int end(List<Line> lines, int start) {
    int best = -1;
    int used = lines.get(start).tokens();
    for (int next = start + 1; next < lines.size(); next++) {
      Line line = lines.get(next);
      if (used >= room / 2 && (best < 0 || line.hash() <= lines.get(best).hash())) {
        best = next;
      }
      used += line.tokens();
      if (used > room) {
        return best < 0 ? next : best;
      }
    }
    return lines.size();
  }
}
