package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.DriverManager;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShopTest {
  @Test
  void addsPrices() {
    assertEquals(7, Product.total(List.of(new Product(1, "a", 2, 2), new Product(2, "b", 3, 1))));
  }

  /** The table is left behind, so this passes only in a database that no other check has had. */
  @Test
  void hasAnEmptyDatabase() throws Exception {
    var env = System.getenv();
    try (var db = DriverManager.getConnection(
        env.get("SPRING_DATASOURCE_URL"), env.get("SPRING_DATASOURCE_USERNAME"), env.get("SPRING_DATASOURCE_PASSWORD"))) {
      assertEquals(0, db.createStatement().executeUpdate("create table product (id integer)"));
    }
  }
}
