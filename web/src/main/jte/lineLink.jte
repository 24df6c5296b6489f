@import static dev.faultline.common.Numbers.*
@param LogSummary log
@param Long line
@if(log.link(line) != null)
  <a href="${log.link(line)}">Line ${number(line)}</a>
@elseif(line != null)
  <span>Line ${number(line)}</span>
@endif
