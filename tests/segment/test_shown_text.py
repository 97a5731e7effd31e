"""What counts as the text of a page, and how that of other scripts is cut."""

import pytest

from jobextract.errors import PageError
from jobextract.segment import segment
from jobextract.segment.crowded_tags import MAX_ATTRIBUTES
from jobextract.segment.sentences import word_count

TEXTS = {
    "<p><del>$21</del> $24 an hour": ["$24 an hour"],
    "<p>Pay: <s>$21</s> $24": ["Pay: $24"],
    '<p>Pay: <span style="text-decoration: line-through">$21</span> $24': ["Pay: $24"],
    '<p>Pay: <span class="grey line-through">$21</span> $24': ["Pay: $24"],
    "<p>Pay: ~~$21~~ $24": ["Pay: $24"],
    "<p>~~~No smoking~~~": ["~~~No smoking~~~"],
    '<x-ad><template shadowrootmode="open"><p>Porter</p></template></x-ad>': ["Porter"],
    "<template><p>Porter</p></template>": [],
    '<iframe srcdoc="&lt;p&gt;Porter"></iframe>': ["Porter"],
    "<p>Asst. Mgr. Sales at the Govt. Univ. Hospital": ["Asst. Mgr. Sales at the Govt. Univ. Hospital"],
    "<p>1、负责记账；2、编制报表。": ["负责记账；", "编制报表。"],
    "<p>・経理の経験<br>①簿記・会計の知識": ["経理の経験", "簿記・会計の知識"],
    "<p>「安心です。」と評判。駅から近い。": ["「安心です。」と評判。", "駅から近い。"],
    "<p>हम भर्ती कर रहे हैं। आवेदन करें।": ["हम भर्ती कर रहे हैं।", "आवेदन करें।"],
    "<p>هل لديك خبرة؟ قدم الآن": ["هل لديك خبرة؟", "قدم الآن"],
}


@pytest.mark.parametrize(("page", "expected"), TEXTS.items())
def test_the_texts_of_a_page(page, expected):
    assert [fragment.text for fragment in segment(page).fragments] == expected


def test_brackets_make_a_heading_or_a_caption():
    heading, duty, place = segment("<p>【仕事内容】<br>伝票を入力します。<br>【勤務地】横浜市").fragments
    assert heading.is_heading
    assert duty.heading == "【仕事内容】"
    assert (place.caption, place.value) == ("勤務地", "横浜市")


@pytest.mark.parametrize(
    ("text", "count"),
    [("two words", 2), ("工作地点", 2), ("负责公司日常账务处理及月度报表编制", 9), ("熟悉Excel", 2)],
)
def test_words_are_counted_without_spaces(text, count):
    assert word_count(text) == count


def test_a_tag_with_some_dozen_attributes_is_passed_without_backtracking():
    tag = "<p " + " ".join(f'a{number}="b"' for number in range(90)) + ">"
    assert len(segment(tag + "Porter " * 3000).fragments) == 1


@pytest.mark.parametrize("attribute", ["a{}", "a{}=1", 'a{}="<b> c"'])
def test_a_tag_with_too_many_attributes_is_refused(attribute):
    def page(count):
        return f"<p {' '.join(map(attribute.format, range(count)))}>Porter"

    assert segment(page(MAX_ATTRIBUTES)).fragments[0].text == "Porter"
    with pytest.raises(PageError, match="more than 10,000 attributes"):
        segment(page(MAX_ATTRIBUTES + 1))
