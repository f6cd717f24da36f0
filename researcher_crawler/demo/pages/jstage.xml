<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">
<result><status>{{ "0" if papers else "ERR_001" }}</status></result>
<opensearch:totalResults>{{ papers | length or "" }}</opensearch:totalResults>
{% for paper in papers %}
<entry>
<article_title><ja>{{ paper.title }}</ja></article_title>
<article_link><ja>{{ origin }}/article/{{ paper.number }}</ja></article_link>
<author>
<en>{% for author in paper.authors %}<name>{{ author.latin }}</name>{% endfor %}</en>
<ja>{% for author in paper.authors %}<name>{{ author.name }}</name>{% endfor %}</ja>
</author>
<material_title><ja>架空学会論文誌</ja></material_title>
<pubyear>{{ paper.year }}</pubyear>
</entry>
{% endfor %}
</feed>
