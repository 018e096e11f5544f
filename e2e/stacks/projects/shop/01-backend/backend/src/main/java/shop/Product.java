package shop;

import java.util.List;

public record Product(Integer id, String name, int price, int inCart) {
  static int total(List<Product> products) {
    return products.stream().mapToInt(product -> product.price() * product.inCart()).sum();
  }
}
