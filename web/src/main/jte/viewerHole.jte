@import dev.faultline.web.log.Place
@param LogAddress address
@param int part
@param long first
@param long last
@param boolean above
@if(first <= last)
  <a class="hole" href="${address.plain().at(new Place(part, above ? last : first))}" data-from="${first}" data-to="${last}">Show ${Words.lines(first, last)}</a>
@endif
