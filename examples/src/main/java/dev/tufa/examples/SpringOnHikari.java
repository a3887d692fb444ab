package dev.tufa.examples;

import com.zaxxer.hikari.HikariDataSource;
import java.util.function.Consumer;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;

/** Spring's JdbcTemplate on a pool, whose connections share one set of models and one store. */
public final class SpringOnHikari {
  record Product(String name, long reviews) {}

  private SpringOnHikari() {}

  public static void main(String[] arguments) {
    run("jdbc:tufa:examples/data", System.out::println);
  }

  static void run(String url, Consumer<String> print) {
    try (var pool = new HikariDataSource()) {
      pool.setJdbcUrl(url);
      // A hint lasts for one statement, whereas SET would stay with the pool's connection.
      new JdbcTemplate(pool)
          .query(
              """
              SELECT /*+ budget(100000) */ c.name, COUNT(*) AS reviews
              FROM reviews r JOIN catalogue c ON r.product_id = c.id
              WHERE r.stars = 5 AND r.text MEANS ?
              GROUP BY c.name ORDER BY reviews DESC, c.name""",
              new DataClassRowMapper<>(Product.class),
              "is about coffee")
          .forEach(product -> print.accept(product.name() + ": " + product.reviews()));
    }
  }
}
