package dev.tufa.agent.web.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.tufa.agent.Agent;
import dev.tufa.agent.ScriptedSpeaker;
import dev.tufa.agent.conversation.Limits;
import dev.tufa.agent.web.WebPage;
import dev.tufa.agent.web.console.Console;
import dev.tufa.core.Cancellation;
import dev.tufa.core.model.Llm;
import dev.tufa.core.store.Memories;
import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.jdbc.remote.Wire;
import dev.tufa.jdbc.server.Access;
import dev.tufa.jdbc.server.Annex;
import dev.tufa.jdbc.server.Server;
import dev.tufa.models.talk.Speaker;
import dev.tufa.models.talk.Speech;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The page on three made-up notes, with a scripted agent and a stand-in LLM. */
final class ServedChat implements AutoCloseable {
  static final String MARKUP = "<img src=/planted.svg onerror=alert(1)>";
  static final String REFUNDS = "SELECT id FROM notes WHERE body MEANS 'asks for a refund'";
  static final String SAVE = "CREATE TABLE saved AS SELECT id FROM notes";

  /** Leaves a question open in the log, as a killed process does. */
  static final ScriptedSpeaker.Turn CRASH =
      unused -> {
        throw new LinkageError("a planted fault");
      };

  final ScriptedSpeaker speaker = new ScriptedSpeaker();
  final LoopbackLlm llm = new LoopbackLlm();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Path scratch;
  private final Path data;
  private Optional<Server> server = Optional.empty();
  private Optional<Agent> agent = Optional.empty();
  private int port;

  /** What the model has streamed of each turn before its script is read. */
  volatile String opening = "";

  private final class Opening implements Speaker {
    @Override
    public Llm.Profile profile() {
      return speaker.profile();
    }

    @Override
    public Speech speak(
        List<ChatMessage> history,
        List<ToolSpecification> tools,
        Consumer<String> words,
        Cancellation cancellation) {
      words.accept(opening);
      return speaker.speak(history, tools, words, cancellation);
    }
  }

  ServedChat(Path scratch) throws IOException {
    this.scratch = scratch;
    this.data = Files.createDirectory(scratch.resolve("data"));
    Files.writeString(
        data.resolve("notes.csv"), "id,body\n1,a refund\n2,refund me\n3," + MARKUP + "\n");
  }

  /** Starts a server, or starts it again on the same port and store. */
  void start(boolean writable) {
    start(writable, Chat.MOST_RUNNING, Limits.DEFAULTS);
  }

  void start(boolean writable, int mostRunning, Limits limits) {
    start(
        llm.environment(scratch),
        writable,
        host -> {
          var parts =
              new Parts(host.places(), host.settings(), host.environment(), Supplied.NOTHING);
          agent =
              Optional.of(
                  new Agent(parts, host.settings(), new Opening(), Clock.systemUTC(), limits));
          return new WebPage(
              List.of(new Console(host), new Chat(agent.get(), writable, mostRunning)));
        });
  }

  private void start(
      Map<String, String> environment, boolean writable, Function<Annex.Host, Annex> page) {
    stop();
    server =
        Optional.of(
            Server.start(
                List.of(data.toString()),
                Map.of("small", "none"),
                environment,
                new Access(
                    "127.0.0.1", port, List.of(), Optional.empty(), Optional.empty(), writable),
                List.of(page)));
    port = URI.create(address()).getPort();
  }

  void startWithTheEmbeddedModel() {
    start(
        Maps.filterKeys(llm.environment(scratch), name -> !name.startsWith("TUFA_LLM")),
        false,
        WebPage::open);
  }

  String address() {
    return server.orElseThrow().address();
  }

  Memories memories() {
    return agent.orElseThrow().memories();
  }

  /** Whether the folder holds anything but the notes. */
  boolean changed() throws IOException {
    try (Stream<Path> files = Files.list(data)) {
      return files.count() > 1;
    }
  }

  JsonNode get(String route) throws IOException, InterruptedException {
    return send(route, HttpRequest.newBuilder());
  }

  JsonNode post(String route, Map<String, ?> body) throws IOException, InterruptedException {
    return send(
        route,
        HttpRequest.newBuilder()
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Wire.JSON.writeValueAsBytes(body))));
  }

  private JsonNode send(String route, HttpRequest.Builder request)
      throws IOException, InterruptedException {
    request.uri(URI.create(address() + "/api/chat/" + route));
    return Wire.JSON.readTree(
        http.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
  }

  void stop() {
    server.ifPresent(Server::close);
    server = Optional.empty();
  }

  @Override
  public void close() {
    try (llm) {
      stop();
    }
  }
}
