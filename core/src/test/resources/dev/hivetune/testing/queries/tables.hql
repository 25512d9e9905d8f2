-- The tables that the .answers files read.
create table t (id int, g string, i int, b bigint, y tinyint, f float, d double, m decimal(10,2), w decimal(38,18), s string, v varchar(5), c char(5), dt date, ts timestamp, o boolean, bi binary) stored as textfile;
insert into t values
  (1,'a',1,10000000000,1,1.5,0.1,1.50,1.123456789012345678,'12','ab','ab','2020-01-31','2020-01-31 10:00:00.5',true,'x'),
  (2,'a',3,-2,127,0.1,2.5,-3.25,99999999999999999999.5,'1.50','ab ','ab ','2020-02-01','2020-01-31 10:00:02',false,'yz'),
  (3,'a',null,null,null,null,null,null,null,null,null,null,null,null,null,null),
  (4,'b',3,9007199254740993,-128,-2.5,10000000000.0,100.00,0.000000000000000001,'abc','12','12','1999-12-31','1969-12-31 23:59:59.999',true,''),
  (5,'b',4,0,0,0,0,0,0,'','','','2020-02-03','2020-01-31 10:00:02.7',false,'x'),
  (6,null,6,7,7,7,4.5,7.07,7,'2020-01-31','中文','中文','9999-12-31','9999-12-31 00:00:00',true,'中'),
  (7,'b',null,3,2,2,2.5,0.5,-1,' 7 ','x','x','2020-01-31','2020-01-31 00:00:00',null,'a');
create table u (id int, g string, n int);
insert into u values
  (1,'a',1),
  (2,'a',null),
  (3,'c',3),
  (4,null,3),
  (9,'b',6);
create table cx (id int, a array<int>, sa array<string>, mp map<string,int>, st struct<x:int,y:string>, ast array<struct<p:int,q:string>>);
insert into cx select id, array(i,id,null), split(s,'-'), map(g,i,'k',id), named_struct('x',i,'y',g), array(named_struct('p',i,'q',g),named_struct('p',id,'q',s)) from t where g is not null;
