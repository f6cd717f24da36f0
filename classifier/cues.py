"""Words that mean one thing to the default filter, in Japanese and English.

A few hundred pages cannot teach that 略歴, 来歴 and Biography are alike, so this list says it. What each
group is worth, in each zone of a page, is learned.
"""

import re
import string
from collections.abc import Iterable
from itertools import groupby

# An English word in lower case also matches capitalised and in capitals. "_" is the space in a phrase.
_GROUPS = {
    # What a profile says
    "profile": """プロフィール プロファイル 自己紹介 履歴書 基本情報 個人情報 教員紹介 教授紹介 研究者紹介
        研究者情報 教員情報 教員詳細 研究者詳細 研究者総覧 教員総覧 研究者データベース 人物 私について
        学芸員紹介 教員プロフィール 教授挨拶 ごあいさつ 本人 略伝 about_myself self_introduction profile
        cv vitae resume biography bio biographical About ABOUT about_me personal""",
    "career": """略歴 経歴 職歴 学歴 履歴 来歴 前歴 職務歴 歩み 研究歴 教育歴 キャリア history career
        employment experience experiences education appointments positions background""",
    "interests": """研究分野 専門分野 専攻は 研究領域 専門領域 研究キーワード 研究テーマ 専門 専門は
        主な研究 研究関心 研究上の関心 研究の興味 専門科目 研究フィールド specialization
        research_interests を専門 が専門 研究に従事 専門とし 専攻分野 研究対象 研究課題 研究興味 興味 関心
        キーワード focus research_area research_areas research_field research_topics interest interests
        interested keywords expertise specialty speciality specializing fields""",
    "degree": """学位 博士( 博士（ 修士( 修士（ 学士 学博士 博士号 修士号 学修士 工博 理博
        農博 医博 薬博 D_Sc DSc DPhil doctorate dissertation PHD MSc BSc M_Sc B_Sc D_Eng
        master phd PhD Ph_D degree bachelor doctor Dr""",
    "career step": """卒業 修了 入学 退学 中退 学部卒 学科卒 大学卒 取得 を経て をへて 現職 着任 現在に至る
        従事 received graduated obtained studied earned joined completed""",
    "societies": "所属学会 所属学協会 学会活動 委員歴 各会員 正会員 専門医 memberships membership societies",
    "birth": "生年 生まれ 出身 出生 年生れ 日生 趣味 国籍 性別 hobbies hobby born birth nationality hometown",
    "name": "氏名 名前 ふりがな フリガナ name",
    "affiliation": "所属 職名 職種 職階 職位 役職 身分 affiliation affiliations position",
    "awards": "受賞 表彰 award awards honors honours prize",
    "grants": "科研費 研究費 競争的資金 外部資金 助成 grant grants funding",
    "researcher id": "研究者番号 researchmap orcid ORCiD scholar",
    "position": """教授 准教授 助教授 助教 講師 助手 研究員 研究者 研究官 学芸員 教員 特任 主幹 医長 技師
        研究生 学者 チームリーダー グループリーダー ユニットリーダー 研究主幹 研究職
        ポスドク 学振 サイエンティスト リサーチャー PD professor Prof lecturer instructor
        researcher postdoc postdoctoral fellow scientist""",
    "student": """博士課程 修士課程 後期課程 前期課程 大学院生 院生 在籍 在学中 student doctoral candidate
        D1 D2 D3 M1 M2 修士1 修士2 修士１ 修士２ 博士1 博士2 博士3 博士１ 博士２ 博士３ 博士学生 修士学生
        指導教員 graduate_student advised supervised supervisor advisor""",
    "institution": """大学 研究所 研究科 学部 専攻 機構 研究センター 研究院 学科 高専 理研 産総研 高等専門学校
        天文台 博物館 研究部 学域 学系 学術院 RIKEN AIST
        school university institute department college faculty Univ""",
    "first person": """私は 私の 研究しています 研究している 研究をしています 研究を行っています 申します 僕は
        研究をしてい 取り組んでいます 勤務しています 研究してい 所属しています 興味があり 関心があり I_am I_m
        調べています 研究を進めて 専門としています 専門にして 研究を行ってい 研究に取り組 といいます
        I_was I_have I_work I_study my""",
    "contact": "連絡先 居室 メール 電話 住所 contact email mail tel phone address office",
    # What other pages say
    "publications": """業績 論文 著書 発表 講演 出版 研究成果 プレプリント publication publications papers
        preprints talks presentations proceedings articles books""",
    "citation": "査読 抄録 書誌 著者 pp vol arXiv doi journal Proc Phys et_al",
    "members": """メンバー 構成員 スタッフ 教員一覧 研究者一覧 名簿 卒業生 修了生 学部生 在学生 秘書 ゼミ生
        年生 members member people staff alumni students B4 B3""",
    "laboratory": "研究室 ゼミ lab laboratory group",
    "we": "当研究室 本研究室 当教室 当科 私たち 私達 我々 研究室では 配属 募集 公募 about_us About_us we our",
    "research": """研究内容 研究紹介 研究概要 研究活動 プロジェクト 本研究 研究代表者 研究期間 research
        project projects""",
    "event": """開催 プログラム セミナー 講演会 研究会 シンポジウム ワークショップ 特別講演 基調講演 全国大会
        登壇 seminar workshop symposium colloquium keynote""",
    "notice": """日時 会場 場所 開催日 参加費 受講 定員 申込 申し込み 主催 講演者 講師紹介 講師略歴
        講師プロフィール 講演概要 題目 要旨 応募 締切 speaker venue registration abstract deadline""",
    "third person": "さん 先生 氏（ 氏( ご略歴 ご専門 著者紹介 著者プロフィール 取材 教授ら 教授が",
    "course": """講義 授業 演習 シラバス レポート 試験 教科書 履修 科目 teaching lecture lectures course
        courses syllabus class""",
    "news": """お知らせ ニュース 新着 更新履歴 ブログ 日記 記事 投稿 しました されました プレスリリース
        インタビュー news blog posts post posted tags archive diary 続きを読む read_more minute_read
        min_read""",
    "access": "アクセス お問い合わせ お問合せ 問い合わせ 徒歩 地図 リンク access links link map",
    "business": """株式会社 エンジニア デザイナー ポートフォリオ スキル 制作 フリーランス 代表取締役 弊社
        事務所 サービス アプリ 弁護士 税理士 議員 選手 俳優 クリニック 税込 出版社 CEO CTO engineer designer
        developer portfolio skills skill works JavaScript 入社 開業 創業 お客様 ご依頼 お仕事 会社概要
        職務経歴 合同会社 コンサル Inc Ltd startup freelance manager""",
    "list": "一覧 検索結果 リスト 曖昧さ回避 list",
}


def _spellings(word: str) -> set[str]:
    word = word.replace("_", " ")
    if word.isascii():
        return {word, word.capitalize(), word.title(), word.upper()} if word.islower() else {word}
    return {word, " ".join(word)} if len(word) == 2 else {word}  # Labels are spaced to one width: 略 歴


GROUP_OF = {
    spelling: group
    for group, words in _GROUPS.items()
    for word in words.split()
    for spelling in _spellings(word)
}


def _any_of(words: Iterable[str]) -> str:
    """Return a regex for the longest word. Grouping them by first character halves the time."""
    branches = (
        f"{first}(?:{'|'.join(re.escape(word[1:]) for word in group)})"
        for first, group in groupby(sorted(words, reverse=True), lambda word: word[0])
    )
    return "|".join(branches)


_JAPANESE_WORDS = [word for word in GROUP_OF if not word.isascii()]
_FIRST, _SECOND = ("".join(sorted({word[place] for word in _JAPANESE_WORDS})) for place in (0, 1))
# Two table look-ups rule out most places before the branches are tried one by one.
_JAPANESE = re.compile(f"(?=[{_FIRST}][{_SECOND}])(?:{_any_of(_JAPANESE_WORDS)})")
_WORDS = frozenset(GROUP_OF)
_PHRASES = sorted(word for word in GROUP_OF if " " in word and word.isascii())
_PHRASE_STARTS = frozenset(phrase.split()[0] for phrase in _PHRASES)
_PHRASE = re.compile(rf"(?:{_any_of(_PHRASES)})\b")
_KEPT = (string.ascii_letters + string.digits).encode()
_SPACE_OUT = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256))


def has_cue(name: str) -> bool:
    """Say whether what looks like a name, in one script, is rather a label such as 研究業績."""
    if name.isascii():
        return name in _WORDS or not _WORDS.isdisjoint(name.replace(",", "").split())
    return bool(_JAPANESE.search(name))


def find_cues(text: str) -> dict[str, str]:
    """Return the groups that a text has, each with a word of the text that belongs to it."""
    if not text:
        return {}
    # Several times faster than a regex for English words.
    spaced = text.encode("ascii", "replace").translate(_SPACE_OUT).decode()
    words = spaced.split()
    found = list(filter(_WORDS.__contains__, words))
    if not text.isascii():
        found += _JAPANESE.findall(text)
    groups = {GROUP_OF[word]: word for word in found}
    if not _PHRASE_STARTS.isdisjoint(words):
        for phrase in _PHRASE.finditer(spaced):
            groups[GROUP_OF[phrase[0]]] = text[phrase.start() : phrase.end()]  # "Ph.D", not "Ph D"
    return groups
