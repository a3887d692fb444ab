package dev.tufa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import dev.tufa.jdbc.LoopbackLlm;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The official client, against the command in a JVM of its own. */
@Tag("slow")
@Timeout(120)
class McpCommandTest {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String CREATE = "CREATE TABLE made AS SELECT * FROM notes";

  @TempDir Path folder;
  private Path data;
  private final BlockingQueue<McpSchema.ProgressNotification> progress =
      new LinkedBlockingQueue<>();

  @BeforeEach
  void writeNotes() throws IOException {
    data = Files.createDirectory(folder.resolve("data"));
    Files.writeString(data.resolve("notes.csv"), "id,body\n1,Thank you\n2,Un refund é dû\n");
  }

  private List<String> arguments(String... options) {
    return Stream.concat(
            Stream.of(
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "mcp",
                data.toString()),
            Stream.of(options))
        .toList();
  }

  private McpSyncClient connect(LoopbackLlm llm, String... options) {
    var command =
        ServerParameters.builder(JAVA)
            .args(arguments(options))
            .env(llm.environment(folder))
            .build();
    return McpClient.sync(
            new StdioClientTransport(command, new JacksonMcpJsonMapper(new ObjectMapper())))
        .initializationTimeout(Duration.ofMinutes(1))
        .requestTimeout(Duration.ofMinutes(1))
        .progressConsumer(progress::add)
        .build();
  }

  private static McpSchema.CallToolResult call(McpSyncClient client, String tool, String sql) {
    return client.callTool(
        McpSchema.CallToolRequest.builder(tool)
            .arguments(Map.of("sql", sql))
            .progressToken("mine")
            .build());
  }

  private static String text(McpSchema.CallToolResult result) {
    return ((McpSchema.TextContent) result.content().get(0)).text();
  }

  @Test
  void listsTheToolsRunsASemanticQueryAndRefusesAChange() throws Exception {
    try (var llm = new LoopbackLlm();
        McpSyncClient client = connect(llm)) {
      assertThat(client.initialize().instructions()).contains("MEANS", "5,000,000 tokens");
      assertThat(client.listTools().tools())
          .allMatch(tool -> tool.annotations().readOnlyHint())
          .extracting(McpSchema.Tool::name)
          .containsExactly("catalog", "query", "chart");

      var found =
          call(client, "query", "SELECT body FROM notes WHERE body MEANS 'asks for a refund'");
      assertThat(text(found)).contains("\"rows\":[[\"Un refund é dû\"]]", "2 judgments");
      assertThat(progress.take().progressToken()).isEqualTo("mine");

      assertThat(call(client, "query", CREATE).isError()).isTrue();
      assertThatThrownBy(() -> call(client, "change", CREATE)).hasMessageContaining("tool");
      assertThat(data.resolve("made.parquet")).doesNotExist();
    }
  }

  @Test
  void makesAChangeIfWritable() throws IOException {
    try (var llm = new LoopbackLlm();
        McpSyncClient client = connect(llm, "--writable")) {
      assertThat(client.listTools().tools())
          .filteredOn(tool -> !tool.annotations().readOnlyHint())
          .extracting(McpSchema.Tool::name)
          .containsExactly("change", "remember");
      assertThat(call(client, "change", CREATE).isError()).isFalse();
      assertThat(data.resolve("made.parquet")).exists();
    }
  }

  @Test
  void printsOnlyTheProtocolAndExitsWhenInputEnds() throws Exception {
    Process process =
        new ProcessBuilder(
                Lists.asList(JAVA, arguments("--set", "store=none").toArray(String[]::new)))
            .redirectError(folder.resolve("error").toFile())
            .start();
    try (Writer input = process.outputWriter(UTF_8)) {
      input.write(
          "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{},\"clientInfo\":{\"name\":\"test\",\"version\":\"1\"}}}\n");
    }

    assertThat(process.inputReader(UTF_8).lines())
        .singleElement()
        .asString()
        .startsWith("{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":");
    assertThat(process.waitFor()).isZero();
  }
}
