package dev.tufa.spark.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Cluster;
import dev.tufa.spark.cluster.Starter;
import dev.tufa.wiring.Overlay;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SharedSparkTest {
  private final Pretender spark = new Pretender();
  private final SharedSpark shared = new SharedSpark(installation -> spark);

  private static final class Pretender implements Starter {
    private Optional<String> master = Optional.empty();
    private Path folder;
    private int starts;

    @Override
    public Optional<String> runningMaster() {
      return master;
    }

    @Override
    public Cluster start(Map<String, String> properties) {
      folder = Path.of(properties.get("spark.sql.warehouse.dir")).getParent();
      if (properties.get("spark.master").startsWith("spark:")) {
        throw new TufaException(ErrorCode.CONNECTION, "No answer.");
      }
      master = Optional.of(properties.get("spark.master"));
      int number = ++starts;
      return closing(() -> master = master.filter(running -> number != starts));
    }

    @Override
    public Cluster borrow() {
      return closing(() -> {});
    }

    private static Cluster closing(Runnable close) {
      return (Cluster)
          Proxy.newProxyInstance(
              Cluster.class.getClassLoader(),
              new Class<?>[] {Cluster.class},
              (cluster, method, arguments) -> {
                assertThat(method.getName()).isEqualTo("close");
                close.run();
                return null;
              });
    }
  }

  private Overlay attach(String master) {
    return shared.attach(master, new Installation(Map.of()));
  }

  @Test
  void theFirstUserStartsItAndTheLastStopsIt() {
    Overlay first = attach("local[2]");
    Overlay second = attach("local[2]");
    assertThatThrownBy(() -> attach("local[4]"))
        .hasMessageContainingAll("already runs on local[2]", "local[4]");
    first.close();
    assertThat(spark.master).hasValue("local[2]");
    second.close();
    assertThat(spark.master).isEmpty();
    assertThat(spark.starts).isOne();
    assertThat(spark.folder).doesNotExist();
    attach("local[4]").close();
    assertThat(spark.starts).isEqualTo(2);
  }

  @Test
  void anApplicationsContextIsUsedAndLeftRunning() {
    spark.master = Optional.of("local[2]");
    attach("local[2]").close();
    assertThat(spark.master).isPresent();
    assertThat(spark.starts).isZero();
  }

  @Test
  void aFailedStartLeavesNothing() {
    assertThatThrownBy(() -> attach("spark://localhost:7077")).hasMessage("No answer.");
    assertThat(spark.folder).doesNotExist();
  }

  @Test
  void aContextThatHasStoppedIsReplacedForNewUsers() {
    Overlay old = attach("local[2]");
    spark.master = Optional.empty();
    try (Overlay fresh = attach("local[2]")) {
      assertThat(fresh).isNotEqualTo(old);
      old.close();
      try (Overlay later = attach("local[2]")) {
        assertThat(later).isEqualTo(fresh);
      }
    }
    assertThat(spark.starts).isEqualTo(2);
  }
}
