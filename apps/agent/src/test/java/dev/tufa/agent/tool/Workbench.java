package dev.tufa.agent.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.ScriptedLlm;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.settings.Settings;
import dev.tufa.models.embedding.WordEmbedder;
import dev.tufa.models.hosted.SuppliedLlm;
import dev.tufa.planner.Session;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A toolbox over a small made-up shop, with a scripted judge. */
final class Workbench implements AutoCloseable {
  final Path data;
  final AtomicInteger judged = new AtomicInteger();
  final Session session;
  final Toolbox toolbox;
  private final Parts parts;

  Workbench(Path folder) throws IOException {
    data = Files.createDirectory(folder.resolve("data"));
    Files.writeString(
        data.resolve("customers.csv"), lines("id,city", 30, i -> i + ",Town " + i % 3));
    Files.writeString(
        data.resolve("tickets.csv"),
        lines(
            "id,customer_id,body",
            120,
            i ->
                "%d,%d,%s number %d"
                    .formatted(i, i % 30 + 1, i % 4 == 0 ? "refund" : "question", i)));
    var llm =
        new ScriptedLlm()
            .means("wants money", text -> judged.incrementAndGet() > 0 && text.contains("refund"));
    Settings settings =
        Settings.DEFAULTS.with("store", "none").with("mode", "exact").with("small", "none");
    parts =
        new Parts(
            List.of(data.toString()),
            settings,
            Map.of(),
            new Supplied(
                Optional.of(new SuppliedLlm("scripted", llm, false)),
                Optional.of(new WordEmbedder()),
                List.of()));
    session = parts.newSession();
    toolbox = new Toolbox(session, true);
  }

  private static String lines(String header, int count, Function<Integer, String> line) {
    return IntStream.rangeClosed(1, count)
        .boxed()
        .map(line)
        .collect(Collectors.joining("\n", header + "\n", "\n"));
  }

  /** The arguments are names and values in turn. */
  Call prepare(String tool, String... arguments) {
    ObjectNode object = Json.object();
    for (int i = 0; i < arguments.length; i += 2) {
      object.put(arguments[i], arguments[i + 1]);
    }
    return toolbox.prepare(tool, object.toString());
  }

  Outcome run(String tool, String... arguments) {
    return run(prepare(tool, arguments));
  }

  static Outcome run(Call call) {
    return call.run(Budget.NONE, new Cancellation(), Progress.SILENT);
  }

  /** What the model reads of a call that succeeds. */
  JsonNode reply(String tool, String... arguments) throws IOException {
    Outcome outcome = run(tool, arguments);
    assertThat(outcome.error()).isEmpty();
    return Json.parse(outcome.text());
  }

  @Override
  public void close() {
    parts.close();
  }
}
