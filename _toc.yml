format: jb-book
root: chapters/welcome
parts:
  - chapters:
      - file: chapters/before-you-start
      - file: chapters/notation
  - caption: Part I. The measures
    chapters:
      - file: chapters/01-what-impure-means
      - file: chapters/02-three-measures
      - file: chapters/03-purity-properties
      - file: chapters/04-comparing-the-curves
      - file: chapters/review-1
  - caption: Part II. The maximum
    chapters:
      - file: chapters/05-lagrange-multipliers
      - file: chapters/06-maximum-of-gini
      - file: chapters/07-maximum-of-entropy
      - file: chapters/08-maximum-of-error
      - file: chapters/review-2
  - caption: Part III. Trees
    chapters:
      - file: chapters/09-splits-and-gain
      - file: chapters/10-why-entropy
      - file: chapters/11-growing-a-tree
      - file: chapters/12-id3-and-successors
      - file: chapters/13-gini-or-entropy
      - file: chapters/14-your-own-table
      - file: chapters/review-3
  - caption: Part IV. Further
    chapters:
      - file: chapters/15-what-the-multiplier-means
      - file: chapters/16-the-same-in-scikit-learn
  - caption: Your desk
    chapters:
      - file: chapters/your-own-numbers
      - file: chapters/practice
      - file: chapters/progress
  - caption: Appendices
    chapters:
      - file: chapters/results
      - file: chapters/short-answers
      - file: chapters/gini-coefficient
      - file: chapters/tsallis-and-renyi
      - file: chapters/how-the-checks-work
      - file: chapters/glossary
      - file: chapters/package-reference
      - file: chapters/references
