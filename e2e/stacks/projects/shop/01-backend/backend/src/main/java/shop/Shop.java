package shop;

import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.*;

@SpringBootApplication
@RestController
@RequestMapping("/api")
public class Shop {
  private final JdbcClient db;

  Shop(JdbcClient db) {
    this.db = db;
  }

  public static void main(String[] args) {
    SpringApplication.run(Shop.class, args);
  }

  @GetMapping("/shop")
  Map<String, Object> shop() {
    List<Product> products = db.sql("select * from product order by id").query(Product.class).list();
    return Map.of("products", products, "total", Product.total(products));
  }

  @PostMapping("/products")
  void add(@RequestBody Product product) {
    db.sql("insert into product (name, price) values (?, ?)").params(product.name(), product.price()).update();
  }

  @PostMapping("/cart/{id}")
  void addToCart(@PathVariable int id) {
    db.sql("update product set in_cart = in_cart + 1 where id = ?").param(id).update();
  }
}
