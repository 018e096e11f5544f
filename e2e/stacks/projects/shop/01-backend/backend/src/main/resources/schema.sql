create table if not exists product (
  id serial primary key,
  name text not null,
  price integer not null,
  in_cart integer not null default 0
);
