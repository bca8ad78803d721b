"""The words that tables use about themselves. Each list is a hint, beside a rule of structure."""

import re
from collections.abc import Callable


def _one_of(words: str) -> Callable[[str], re.Match[str] | None]:
    return re.compile(rf"(?i)\W*(?:{words})\W*").fullmatch


is_heading = _one_of(  # of the column that says whose a row is
    r"(\w+[ _])?(id|name)|no|nr|surname|student|pupil|player|item|product|shop|country|land|state"
    "|city|region|date|time(stamp)?|day|month|year|yyyy|jahr|zeit|datum|année|nom(e|bre)?|fecha"
    "|a[nñ]o|pa[iíy]s|imię|isim|имя|дата|год|страна|姓名|名前|이름"
)
_TOTALS = (
    r"(grand |sub-?)?totals?|totale|sum|count|st(andar)?d?\.? ?dev(iation|\.?[sp])?|std|variance"
    "|spread"
    "|(zwischen|gesamt)?summe|(ins)?gesamt|anzahl|standardabweichung|suma|recuento|somme|soma"
    "|[ée]cart[- ]type|desviación estándar|contagem|desvio padrão|razem|celkem|totaal|итого|всего"
    "|сумма|количество|toplam|合計|小計|件数|標準偏差|합계|소계|개수|合计|总计|小计|计数|标准差"
)
is_total = _one_of(_TOTALS)
is_average = _one_of(
    r"(\w+ )?(average|mean|median)( (?-i:[^A-Z]).*)?|avg"
    "|durchschnitt|mittelwert|moyenne|promedio|m[eé]dia|średnia"
    "|среднее|ortalama|平均値?|평균"
)
is_about_the_rest = _one_of(  # a row with such a label may not be one of the rows
    rf"(.* )?(sub-?)?totals?( (?-i:[^A-Z]).*)?|({_TOTALS}) (?-i:[^A-Z]).*"
    r"|(number|no\.?|count|sum) of .*|out of|(max\w*|pass\w*) (mark|point|score)s?"
    r"|points possible|weight(s|ing)?|gewicht(ung)?|co?eff?\w*|peso|poids|waga|вес|net"
    "|balance|saldo|overall|all|difference|range|sd|se|sem|cv|iqr|mode|target|threshold"
    "|.* (rate|error|deviation)"
)
is_count = _one_of(rf"(number|no\.?|{_TOTALS}) .*|n")  # or a sum, if its numbers prove it
is_unit = re.compile(
    r"(?i)[(\[].*[)\]]|.{0,4}([%°$€£¥/²³µ]|000).{0,4}|[kmcdµn]?[mgslwv]|deg.?|k?wh|[kh]?pa|k?hz"
    r"|(sec(ond)?|min(ute)?|hour|day|unit|met(er|re)|gram|volt|lb|pc|mile|cup|pt|point)s?|[kmgt]b"
    r"|h|ft|in|oz|m?bar|ppm|celsius|percent|[cd]r|debit|credit"
).fullmatch
names_units = _one_of(
    r"(\w+[ _])?(cur(r|rency)?|units?)([ _]code)?|ccy|uom|soll.?haben|währung|einheit|devise"
    "|unité|moneda|moeda|unidade?|waluta|валюта|通貨|単位|货币|单位|통화|단위"
)
says_missing = re.compile(
    r"(?i)missing|no[ _-]?(data|value|reading|measurement|answer)|fill[ _]?value|invalid|unknown"
    r"|not (available|measured|recorded)|\b(n/?a|nan|null)\b"
    r"|\bfault|sentinel|fehlwert|fehlend|manquant|faltante|欠測"
).search
