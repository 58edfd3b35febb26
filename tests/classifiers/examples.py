from hypothesis import strategies as st

from workbook.classifiers import ConfusionMatrix


def cm(tp, fp, fn, tn):
    return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)


CM1, CM2 = cm(80, 20, 20, 80), cm(88, 30, 12, 70)
_counts = st.integers(0, 3) | st.integers(0, 300)
matrices = st.builds(cm, _counts, _counts, _counts, _counts)
