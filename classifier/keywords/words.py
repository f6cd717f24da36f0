"""Words that papers of every field use, and that make no keyword."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Modifiers that are no part of a term: "a novel simple wavelet filter" is about wavelet filters.
ENGLISH_FILLERS = _words("""
    new novel other such same several various different many much more most few less own certain
    particular previous recent current existing proposed presented described studied considered obtained
    resulting corresponding following above so-called main major key good better best important
    significant possible simple traditional conventional sophisticated innovative promising powerful
    useful interesting suitable appropriate specific typical usual special additional further whole entire
    overall available necessary present actual original similar respective underlying well-known
    state-of-the-art extensive numerous
""")

# Alone or together these say nothing (related work), though "hidden Markov model" does.
ENGLISH_GENERIC = _words("""
    abstract introduction conclusion paper article study work author section figure fig table
    result method approach technique way case example number set kind type form part order term fact use
    purpose aim goal idea issue aspect problem effect role basis range variety series lot year time today
    addition respect account point end need view context overview review survey discussion experiment
    analysis evaluation comparison performance effectiveness advantage application development framework
    system model algorithm process solution value level contribution research literature theorem lemma
    proof definition equation step future ability presence means data information design implementation
    related acknowledgment acknowledgement thing hand note
""")

# These have no place in a term, and part it from what they stand beside.
JAPANESE_BREAKS = _words("""
    本 各 当 同 約 諸 御 お ご 当該 該 こと もの ため とき ところ よう うち ほか なか 際 場合 等 ら たち
    達 ごと 毎 近年 今回 今後 現在 現状 昨今 以下 以上 以外 以降 以前 以来 一方 一部 一つ 多く 全て すべて
    それぞれ 従来 既存 上記 前者 後者 両者 両方 双方 自体 自身 同士 全般 程度 通り 本稿 本論 本来 実際
    結果 最新 各種 種々 様々 さまざま 向け 特有 あたり 当たり 済 同様 同等 依然 若干 十分 新た 大幅 現行
    一連 まま とも
    年々 日々 順次 随時 適宜 ならび
""")

# These may stand inside a term (事前学習済みモデル), but a term does not end with them.
JAPANESE_TAILS = _words("""
    的 上 中 間 内 外 時 後 前 下 用 別 側 付き 済み 可能 固有 由来 型 式 向上 改善 低下 不足 手法 方法
    分野 ベース 単位 特化 あり なし 無し 前後 全体 並び 抜き 時点
""")

# Alone or together these say nothing (提案手法), though 機械翻訳システム does.
JAPANESE_GENERIC = JAPANESE_TAILS | _words("""
    研究 論文 提案 実験 評価 検証 分析 解析 調査 検討 考察 報告 紹介 概要 要旨 はじめ おわり まとめ 結論
    序論 背景 目的 目標 課題 問題 方式 方針 技術 技法 アプローチ 枠組み フレームワーク システム モデル
    データ セット タスク 情報 性能 精度 効果 影響 傾向 特徴 特性 性質 有効 有用 重要 妥当 効率 実用 実現
    利用 使用 活用 適用 応用 構築 作成 開発 設計 実装 導入 比較 確認 達成 対象 観点 視点 側面 要素 要因
    原因 理由 関係 関連 対応 内容 事例 実例 基礎 基本 一般 具体 定量 定性 最終 複数 単一 種類 場面 状況
    条件 設定 基準 指標 過程 部分 範囲 程 注目 期待 示唆 知見 議論 理解 改良 発展 進展 普及 存在 必須 試み
    取り組み 試作 動向 展望 解決 実施 提供 提示 公開 能力 品質 形式 構成 処理 機能 手順 手段 違い 変化
    向き 自動 新規 独自 特定 任意 最大 最小 最高 平均 合計 予備 詳細 実証 体系 包括 網羅 大量 少量 少数
    多様 ベースライン 出力 入力 性 化 法 者 数 量 率 点 例 値 度 力 高 低 大 小 新 さ 図 表 章 節 謝辞
    付録 著者 筆者 我々 人手 規模 コスト 手がかり 余地 限界 焦点 着目 一環 一種 上位 下位 有無 差 差異
    割合 回 件 種 面 方 策 案 役割 仕組み 基盤 支援 考慮 ポイント 段階 方向 事実 同時 主 先行 同一 通常
    一定 困難 必要 不要 多数 計 他 最近 最 先端 確立 追加 メカニズム
    併用 現象 人間 セクション トップ クラス レベル 高速 広 多
""")

# A number before one of these is part of a term (3次元形状), where any other number is a quantity.
JAPANESE_UNITS = _words("次元 値 階 項 分木 体 相 層 軸 眼 言語 段階")

# A name in Latin letters after one of these is a term of its own: 形態素解析器MeCab is two.
JAPANESE_KINDS = _words("手法 モデル システム 指標 セット 群 コーパス マーク ツール フレームワーク 器")
