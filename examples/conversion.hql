-- How far each site's visitors get.
select site,
       count(distinct visitor) as visitors,
       count(distinct if(page = '/cart', visitor, null)) as with_cart,
       count(distinct case when amount > 0 then visitor end) as buyers
from web.visits
where day = '${hivevar:day}'
group by site;
