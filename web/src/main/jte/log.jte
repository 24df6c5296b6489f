@import dev.faultline.schemas.LogLine
@import java.util.List
@param List<LogLine> lines
@param Long cause
@param LogSummary log
<div class="log">
  @for(int i = 0; i < lines.size(); i++)
    !{var line = lines.get(i);}
    !{boolean isCause = cause != null && cause == line.getNumber();}
    !{boolean isNew = log.newLines().contains(line.getNumber());}
    @if(i > 0 && line.getNumber() != lines.get(i - 1).getNumber() + 1)
      <div class="line"><span class="number">⋯</span></div>
    @endif
    <div class="line${isCause ? " marked" : ""}${isNew ? " new" : ""}">
      @if(log.address() == null)
        <span class="number">${line.getNumber()}</span>
      @else
        <a class="number" href="${log.link(line.getNumber())}">${line.getNumber()}</a>
      @endif
      @if(isCause)
        <span class="unseen">The cause: </span><mark>${line.getText()}</mark>
      @else
        <samp>${line.getText()}</samp>
      @endif
    </div>
  @endfor
</div>
