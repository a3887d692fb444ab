package dev.tufa.cli.rows;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The ways to print a result. Each streams, so a result may be larger than memory. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  public void print(ResultSet rows, Printing printing) throws SQLException, IOException {
    List<Heading> headings = Heading.of(rows.getMetaData());
    switch (this) {
      case TABLE -> new TablePrinter(headings, printing).print(rows);
      case CSV -> new CsvPrinter(headings, printing).print(rows);
      case JSON -> new JsonPrinter(headings, printing).print(rows);
    }
  }
}
