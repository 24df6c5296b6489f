@import dev.faultline.common.Text
@import dev.faultline.web.http.Links
@import java.util.List
@param List<String> ids
@for(int i = 0; i < ids.size(); i++)${i == 0 ? "" : i < ids.size() - 1 ? ", " : " and "}<a href="${Links.incident(ids.get(i))}">${Text.clip(ids.get(i), 60)}</a>@endfor