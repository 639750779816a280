title: Impurity
author: the Impurity authors
copyright: "2027"
exclude_patterns: [_build, ".*", notebooks]

execute:
  execute_notebooks: cache
  timeout: 120
  run_in_temp: true
  stderr_output: error

html:
  favicon: chapters/_static/favicon.svg

latex:
  use_jupyterbook_latex: false  # it would stop the pages being read side by side

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

sphinx:
  local_extensions:
    book_site: chapters/_ext
  config:
    include_patterns: ["chapters/*.md"]
    html_static_path: [chapters/_static]
    html_css_files: [book.css, wide.css, figures.css, exercises.css, python.css, phone.css, print.css]
    html_js_files:
      - [maths.js, {defer: defer, priority: 400}]  # before MathJax
      - [book.js, {defer: defer}]
      - [course.js, {defer: defer}]
      - [memory.js, {defer: defer}]
      - [worker.js, {defer: defer}]
      - [python.js, {defer: defer}]
      - [editor.js, {defer: defer}]
      - [cells.js, {defer: defer}]
      - [figures.js, {defer: defer}]
      - [exercises.js, {defer: defer}]
      - [judged.js, {defer: defer}]
      - [handle.js, {defer: defer}]
      - [tools.js, {defer: defer}]
      - [progress.js, {defer: defer}]
      - [download.js, {defer: defer}]
      - [wide.js, {defer: defer}]
      - [place.js, {defer: defer}]
      - [print.js, {defer: defer}]
    html_context: {default_mode: auto}
    html_copy_source: false
    html_theme_options:
      use_download_button: false
      use_fullscreen_button: false
      home_page_in_toc: true
      article_header_end: [twin.html, article-header-buttons.html]
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
    mathjax_path: mathjax/tex-chtml-full.js
    mathjax3_config:
      options: {enableMenu: false}
      # No more, since saved replies are typeset too, and some packages make links.
      tex: {packages: [base, ams]}
    myst_heading_anchors: 3
    myst_heading_slug_func: structure.anchor
    nb_execution_show_tb: true
    nb_merge_streams: true
    nb_render_markdown_format: myst
    suppress_warnings: []
