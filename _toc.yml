format: jb-book
root: chapters/index
parts:
  - caption: The problem
    numbered: 1
    chapters:
      - file: chapters/01-sequences-and-the-rnn
      - file: chapters/02-vanishing-gradients
  - caption: The cell
    numbered: 1
    chapters:
      - file: chapters/03-the-gates
      - file: chapters/04-one-step-by-hand
      - file: chapters/05-backpropagation-by-hand
      - file: chapters/06-backpropagation-through-time
  - caption: Build it
    chapters:
      - file: chapters/project-lstm-in-numpy
  - caption: In practice
    numbered: 1
    chapters:
      - file: chapters/07-from-numpy-to-pytorch
      - file: chapters/08-training
  - caption: Use it
    chapters:
      - file: chapters/project-tagger-in-pytorch
  - caption: Variants
    numbered: 1
    chapters:
      - file: chapters/09-other-cells
      - file: chapters/10-other-architectures
  - caption: Applications
    numbered: 1
    chapters:
      - file: chapters/11-forecasting
      - file: chapters/12-text-generation
      - file: chapters/13-sentiment-and-attention
      - file: chapters/14-actions-and-video
  - caption: Inside and beyond
    numbered: 1
    chapters:
      - file: chapters/15-looking-inside
      - file: chapters/16-the-classic-experiments
      - file: chapters/17-after-the-lstm
  - caption: Where LSTMs won
    numbered: 1
    chapters:
      - file: chapters/18-river-flow
      - file: chapters/19-pronunciation
      - file: chapters/20-pen-strokes
  - caption: Appendices
    chapters:
      - file: chapters/clinic
      - file: chapters/claims
      - file: chapters/summary
      - file: chapters/primer
      - file: chapters/notation
      - file: chapters/instructors
      - file: chapters/grading
      - file: chapters/api
      - file: chapters/credits
      - file: chapters/bibliography
