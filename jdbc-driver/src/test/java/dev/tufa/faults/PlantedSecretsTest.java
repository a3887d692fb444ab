package dev.tufa.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.jdbc.TufaDriver;
import dev.tufa.jdbc.server.Access;
import dev.tufa.jdbc.server.Server;
import dev.tufa.jdbc.server.Token;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A secret is planted in each place that takes one, and looked for in all that comes out. */
@Tag("slow")
@Timeout(300)
class PlantedSecretsTest {
  private static final String SECRET = "Planted-4f9Qz7Lm2xW8";

  @TempDir Path written;
  @TempDir Path own;
  private final Map<String, String> environment = new HashMap<>();
  private final Properties properties = new Properties();
  private Disclosures seen;
  private EchoingEndpoint endpoint;
  private Path data;

  @BeforeEach
  void open() throws IOException {
    endpoint = new EchoingEndpoint();
    data = Files.createDirectory(written.resolve("data"));
    Files.writeString(data.resolve("notes.csv"), "id,body\n1,a red hat\n");
    environment.putAll(
        Map.of(
            "TUFA_STORE",
            written.resolve("store").toString(),
            "TUFA_CACHE",
            written.resolve("cache").toString(),
            "TUFA_MODE",
            "exact",
            "TUFA_SMALL",
            "none",
            "TUFA_MAX_FAILURES",
            "1",
            "HF_ENDPOINT",
            "http://" + endpoint.host(),
            "PLANTED",
            SECRET));
    seen = new Disclosures();
  }

  @AfterEach
  void nothingShowsTheSecret() throws IOException {
    seen.close();
    endpoint.close();
    seen.addFiles(written);
    assertThat(seen.text().lines().filter(PlantedSecretsTest::reveals)).isEmpty();
  }

  private static boolean reveals(String line) {
    return line.toLowerCase(Locale.ROOT).contains(SECRET.substring(8).toLowerCase(Locale.ROOT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llm=openai:m;llm_url=http://HOST;llm_key=SECRET         |
          llm=openai:m;llm_url=http://HOST;llm_key=${env:PLANTED} |
          llm=openai:m;llm_url=http://me:SECRET@HOST              |
          llm=openai:m;llm_url=http://SECRET:@HOST                |
          llm=ollama:m;llm_url="http://HOST/?key=SECRET"          |
          llm=openai:m;config=CONFIG                              |
          llm=ollama:m    | OLLAMA_HOST=http://me:SECRET@HOST
          llm=ollama:m    | TUFA_LLM_URL=http://HOST TUFA_LLM_KEY=SECRET
          llm=openai:m    | OPENAI_BASE_URL=http://HOST OPENAI_API_KEY=SECRET
          llm=anthropic:m | ANTHROPIC_BASE_URL=http://HOST ANTHROPIC_API_KEY=SECRET
          llm=gemini:m    | GOOGLE_GEMINI_BASE_URL=http://HOST GEMINI_API_KEY=SECRET
          llm=gemini:m    | GOOGLE_GEMINI_BASE_URL=http://HOST GOOGLE_API_KEY=SECRET
          """)
  void aModelEchoesItsKey(String settings, String variables) throws Exception {
    Files.writeString(own.resolve("config"), planted("llm_url=http://HOST\nllm_key=SECRET\n"));
    for (String variable : variables == null ? new String[0] : planted(variables).split(" ", -1)) {
      environment.put(variable.replaceAll("=.*", ""), variable.replaceFirst("[^=]*=", ""));
    }
    try (Connection connection = connect(data + ";" + settings)) {
      askInEveryWay(connection);
    }
  }

  @Test
  void aServerShowsItsClientsNeitherKeyNorToken() throws Exception {
    var access =
        new Access(
            "127.0.0.1",
            0,
            List.of(),
            Optional.of(new Token("token-" + SECRET)),
            Optional.empty(),
            true);
    var settings = Map.of("llm", "openai:m", "llm_url", planted("http://HOST"), "llm_key", SECRET);
    try (Server server = Server.start(List.of(data.toString()), settings, environment, access)) {
      seen.add(access);
      String remote = server.url().replace("jdbc:tufa:", "");
      try (Connection connection = connect(remote + ";password=token-SECRET")) {
        askInEveryWay(connection);
      }
      properties.setProperty("password", "wrong-" + SECRET);
      assertRefused(remote, "token");
      assertRefused(remote.replace("//", "//me:SECRET@"), "cannot be read");
      assertRefused(remote + ";llm_key=SECRET", "cannot change");
      assertRefused("remote:http://HOST", "no use");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://me:SECRET@DATABASE/shop",
        "postgresql://me:a%40/#SECRET@DATABASE/shop",
        "postgres://me:${env:PLANTED}@DATABASE/shop",
        "jdbc:postgresql://DATABASE/shop?user=me&password=SECRET",
        "jdbc:postgresql://DATABASE/shop?sslpassword=SECRET",
        "mysql://me:SECRET@DATABASE/shop",
        "jdbc:mariadb://DATABASE/shop?user=me&password=SECRET",
        "mongodb://me:SECRET@DATABASE/shop?serverSelectionTimeoutMS=1",
        "jdbc:h2:mem:;USER=me;PASSWORD=SECRET;INIT=SECRET"
      })
  void aDatabaseHangsUp(String url) throws Exception {
    try (var database = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      new Thread(new FutureTask<>(() -> hangUp(database))).start();
      String place = url.replace("DATABASE", "127.0.0.1:" + database.getLocalPort());
      properties.setProperty("password", SECRET);
      try (Connection connection = connect(data + ";writable=shop;shop=\"" + place + "\"")) {
        seen.run(connection, "SELECT * FROM shop.orders");
        seen.run(connection, "CREATE TABLE shop.copy AS SELECT * FROM notes");
        seen.run(connection, "SHOW TABLES");
        seen.inspect(connection);
      }
    }
    assertThat(seen.text()).contains("the database 'shop'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "llm_url=SECRET",
        "llm_kye=SECRET",
        "llm=${env:PLANTED}",
        "mode=exact,llm_key=SECRET",
        "mode=exact;llm_key=ab;SECRET",
        "llm_key=\"SECRET",
        "shop=mongodb://me:SECRET",
        "config=CONFIG"
      })
  void aSettingIsMistyped(String settings) throws Exception {
    Files.writeString(own.resolve("config"), planted("llm_key=\nSECRET\n"));
    assertRefused(data + ";" + settings, "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET llm_key = 'SECRET'",
        "SET llm_key 'SECRET'",
        "SET llm_key = 'SECRET",
        "SELECT /*+ llm_key('SECRET') */ 1",
        "ATTACH 'postgres://me:SECRET@HOST/shop'"
      })
  void someoneTriesItInSql(String sql) throws Exception {
    try (Connection connection = connect(data.toString())) {
      seen.run(connection, planted(sql));
      seen.inspect(connection);
    }
    assertThat(seen.text()).contains("Exception");
  }

  private void askInEveryWay(Connection connection) throws Exception {
    for (String way : EchoingEndpoint.WAYS) {
      seen.run(connection, "SELECT INFER('%s' FROM body) FROM notes".formatted(way));
      assertThat(endpoint.lastHeard()).contains(SECRET);
    }
    String echoed = "SELECT id, INFER('as-answer' FROM body) AS said FROM notes";
    for (String sql :
        List.of(
            "SELECT id FROM notes WHERE body MEANS 'as-answer'",
            "EXPLAIN ANALYZE " + echoed,
            "CREATE VIEW viewed AS " + echoed,
            "CREATE MATERIALIZED VIEW kept AS " + echoed,
            "SELECT * FROM kept",
            "COPY (" + echoed + ") TO 'copied.csv'")) {
      seen.run(connection, sql);
    }
    seen.inspect(connection);
    assertThat(seen.text()).contains("no use", "***", "the answer held");
    assertThat(data.resolve("kept.parquet")).exists();
  }

  private void assertRefused(String url, String words) {
    try (Connection connection = connect(url)) {
      connection.createStatement().execute("SELECT * FROM shop.orders");
      throw new AssertionError("Accepted: " + url);
    } catch (SQLException e) {
      assertThat(e.getMessage()).contains(words);
      seen.addChain(e);
    }
  }

  private Connection connect(String rest) throws SQLException {
    var driver = new TufaDriver(environment);
    String url = "jdbc:tufa:" + planted(rest);
    Connection connection = driver.connect(url, properties);
    for (DriverPropertyInfo property : driver.getPropertyInfo(url, properties)) {
      seen.add(property.value);
    }
    return connection;
  }

  private String planted(String text) {
    return text.replaceAll("\\bHOST\\b", endpoint.host())
        .replace("SECRET", SECRET)
        .replace("CONFIG", own.resolve("config").toString());
  }

  private static Void hangUp(ServerSocket database) throws IOException {
    while (true) {
      database.accept().close();
    }
  }
}
