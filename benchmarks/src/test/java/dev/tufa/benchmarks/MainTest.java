package dev.tufa.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the command, through the real driver, on made-up data. */
class MainTest {
  private final StringWriter output = new StringWriter();
  private final StringWriter error = new StringWriter();
  @TempDir Path folder;

  @BeforeEach
  void writeData() throws IOException {
    Files.writeString(
        folder.resolve("notes.csv"),
        """
        \uFEFFtext,label
        The striker scored a late goal in the football match,sport
        "Our football team won the match, two goals to ""nil"" at home",sport
        Bake the bread in a hot oven,007
        Knead the dough before you bake the bread,007
        Knead the dough before you bake the bread,sport
        ,sport
        """);
    Files.writeString(
        folder.resolve("left.csv"), "id,text\n1,Acme kettle K2\n2,Zed lamp\n3,Oak desk\n");
    Files.writeString(
        folder.resolve("right.csv"),
        "id,text\n1,Lamp by Zed\n2,K2 kettle\n3,K2 kettle\n4,Zed desk lamp\n");
    Files.writeString(folder.resolve("pairs.csv"), "left,right\n1,2\n2,1\n2,4\n");
    Files.writeString(folder.resolve("stray.csv"), "left,right\n1,9\n");
    Files.writeString(folder.resolve("ragged.csv"), "text,label\none\n");
  }

  @Test
  void printsARowForEachCase() {
    assertThat(
            run(
                "--seeds 2 filter notes.csv --name yes --instruction it's --positive sport filter notes.csv --name no --not --instruction x --positive sport classify notes.csv --name kinds"))
        .as(error::toString)
        .isZero();
    assertThat(rows())
        .containsExactly(
            "| yes | 5 | 4 | 100.00% | precision 1.000, recall 1.000 |",
            "| no | 5 | 4 | 100.00% | precision 1.000, recall 1.000 |",
            "| kinds | 5 | 4 | 100.00% | accuracy 1.000 |");
  }

  @Test
  void joins() {
    assertThat(run("--seeds 1 --set mode=exact join left.csv right.csv pairs.csv --name j"))
        .as(error::toString)
        .isZero();
    assertThat(rows())
        .containsExactly("| j | 3 x 4 | 9 | 100.00% | precision 1.000, recall 1.000, F1 1.000 |");
  }

  @Test
  void resolvesTextsThatMatchesLink() {
    assertThat(run("--seeds 1 --set mode=exact resolve left.csv right.csv pairs.csv --name r"))
        .as(error::toString)
        .isZero();
    assertThat(rows())
        .containsExactly("| r | 7 | 15 | 100.00% | precision 1.000, recall 1.000, F1 1.000 |");
  }

  @Test
  void clusters() {
    assertThat(run("--seeds 1 cluster notes.csv --into 2")).as(error::toString).isZero();
    assertThat(output.toString()).contains("CLUSTER(text INTO 2)", "| purity 1.000, groups 2 |");
  }

  @Test
  void comparesThePlanWithEveryOrder() throws IOException {
    Files.write(
        folder.resolve("many.csv"),
        Stream.concat(
                Stream.of("text,label"),
                IntStream.range(0, 200).mapToObj(i -> "note " + i + "," + i % 10))
            .toList());
    Path workload =
        Files.writeString(
            folder.resolve("plans.json"),
            """
  {"rows": 200, "columns": {"note": FILE},
   "questions": [{"instruction": "digit", "file": FILE}, {"instruction": "is round", "file": FILE, "positive": ["0"]}],
   "queries": [{"name": "q", "steps": ["INFER('digit' FROM note AS INT) < 9", "note MEANS 'is round'"]}]}
  """
                .replace(
                    "FILE", TextNode.valueOf(folder.resolve("many.csv").toString()).toString()));

    assertThat(run("--seeds 1 --set mode=exact plans " + workload)).as(error::toString).isZero();
    assertThat(output.toString())
        .containsPattern("\\| q \\| [\\d,]+ \\| 1\\.[01]\\d \\| [34]\\d% ")
        .contains(
            "Of 1 queries, 1 took at most",
            "at least 100% of its rows",
            "1 were within a factor of 2");
  }

  @Test
  @Tag("slow")
  void racesInChildProcessesAndGoesOnAfterAFailure() {
    assertThat(run("speed --scale 0.0005 --launcher absent.csv million start"))
        .as(error::toString)
        .isEqualTo(1);
    assertThat(output.toString())
        .hasLineCount(9)
        .contains("| Filter of 500 texts, against 65 |", "Failed: There is no ")
        .containsPattern("in the same process .* 0 requests; the same rows")
        .containsPattern("in a new process .* 0 requests; the same rows");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      plans notes.csv                                   | is not a workload
      classify absent.csv                               | does not exist
      classify ragged.csv                               | has 1 fields in row 1
      classify notes.csv --label kind                   | Its columns are text, label.
      filter notes.csv --instruction x --positive sprt  | has no label 'sprt'
      join left.csv right.csv stray.csv                 | names the id '9'
      classify notes.csv --set llm_url=http://127.0.0.1 | chooses llm_url itself
      classify notes.csv --set small=openai:m           | would play a small
      classify notes.csv --set mode=slow                | mode must be
      speed join marathon                               | Choose among million, repeats
      speed --scale 0                                   | must be above 0
      --set store=none speed                            | chooses store itself
      speed --texts notes.csv --instruction x --positive y | has no label that contains 'y'
      --seeds 0 classify notes.csv                      | 1 or more
      """)
  void badInputGetsOneLine(String arguments, String message) {
    assertThat(run(arguments)).isEqualTo(1);
    assertThat(error.toString()).startsWith("Error: ").contains(message).hasLineCount(1);
    assertThat(output.toString()).isEmpty();
  }

  private int run(String line) {
    String[] arguments =
        Splitter.on(' ')
            .splitToStream(line)
            .map(word -> word.endsWith(".csv") ? folder.resolve(word).toString() : word)
            .toArray(String[]::new);
    return Main.run(
        System.getenv(), new PrintWriter(output, true), new PrintWriter(error, true), arguments);
  }

  /** Without the header, and without the tokens, which change with the prompts' wording. */
  private String[] rows() {
    return output
        .toString()
        .lines()
        .skip(2)
        .map(row -> row.replaceFirst("% \\| [1-9][\\d,]* ", "% "))
        .toArray(String[]::new);
  }
}
