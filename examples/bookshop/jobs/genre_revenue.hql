-- Buyers and revenue of each genre.
with sales as (
  select books.genre, orders.reader_id, sum(orders.price) as total
  from ods.orders orders join ods.books books on orders.book_id = books.book_id
  where orders.status = 'paid' and orders.day >= '${since}'
  group by orders.reader_id, books.genre
)
insert overwrite table ads.genre_revenue
select genre, count(reader_id) as buyers, sum(total) as revenue
from sales
group by genre;
