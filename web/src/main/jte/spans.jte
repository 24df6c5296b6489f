@import dev.faultline.web.log.Row
@import java.util.List
@param List<Row.Span> spans
@for(var span : spans)@if(span.marked())<mark class="found">${span.text()}</mark>@elseif(span.style() == null)${span.text()}@else<span class="${span.style()}">${span.text()}</span>@endif@endfor