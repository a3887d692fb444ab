package dev.tufa.planner.system;

import com.google.common.base.Suppliers;
import dev.tufa.core.Cancellation;
import dev.tufa.planner.catalog.Attempt;
import dev.tufa.planner.catalog.Descriptions;
import dev.tufa.planner.catalog.SemanticCatalog;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** One table's facts in the catalog. Each is found when it is first asked for. */
final class TableEntry {
  private final Table table;
  private final Descriptions descriptions;
  private final Supplier<Attempt<List<Column>>> columns;
  private final Supplier<Attempt<Profile>> profile;

  TableEntry(Table table, SemanticCatalog catalog, Cancellation cancellation) {
    this.table = table;
    this.descriptions = catalog.descriptionsOf(table);
    this.columns = Suppliers.memoize(() -> Attempt.of(table::columns));
    this.profile =
        Suppliers.memoize(() -> Attempt.of(() -> catalog.profiles().of(table, cancellation)));
  }

  Table table() {
    return table;
  }

  String kind() {
    return words(table.kind());
  }

  /** None if the table cannot be read. */
  List<Column> columns() {
    return columns.get().value().orElse(List.of());
  }

  Optional<String> description(String column) {
    return descriptions.of(column).map(Descriptions.Entry::text);
  }

  Optional<String> author(String column) {
    return descriptions.of(column).map(entry -> words(entry.author()));
  }

  Optional<Profile> profile() {
    return profile.get().value();
  }

  Optional<String> basis() {
    return profile().map(known -> words(known.basis()));
  }

  Optional<String> fault() {
    return profile.get().fault();
  }

  static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
